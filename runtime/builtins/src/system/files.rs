//! Files and directories.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use change_directory as chdir;
use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::{expect_atom, expect_list};
use ferrolog_core::errors::{self};
use ferrolog_core::flags::FLAGS;
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term, succeed_if};

use super::paths::{absolute, unify_path};
use super::platform::{self, Access};
use super::{checked, dates, unify_integer, unify_name, unify_names};
use crate::system::paths::expect_path;

builtins! {
    /// Path names a file or a directory.
    effect "file_exists" => file_exists(path) reaches FileNames;
    /// Path names a file that is not a directory.
    effect "exists_file" => exists_file(path) reaches FileNames;
    /// Path names a directory.
    effect "exists_directory" => exists_directory(path) reaches FileNames;
    /// Path allows one or a list of `read`, `write`, `execute` and `search`.
    effect "file_permission" => file_permission(path, permissions) reaches World;
    /// Path can be used in Mode: `read`, `write`, `append`, `execute`, `exist` or `none`.
    effect "access_file" => access_file(path, mode) reaches FileNames;
    /// Property is `type(T)`, `size(S)`, `permission(P)`, `last_modification(Date)` and so on.
    effect_generator "file_property" => file_property(path, property) reaches World;
    /// The file has Size bytes.
    effect "size_file" => size_file(path, size) reaches World;
    /// The file was last changed at Stamp.
    effect "time_file" => time_file(path, stamp) reaches World;
    /// Both names lead to one file.
    effect "same_file" => same_file(left, right) reaches FileNames;
    /// Removes a file.
    effect "delete_file" => delete_file(path) reaches World;
    /// Removes a file if it can.
    effect "unlink" => unlink(path) reaches World;
    /// Gives a file or a directory another name.
    effect "rename_file" => rename_file(old, new) reaches World;
    /// Copies a file.
    effect "copy_file" => copy_file(source, target) reaches World;
    /// Makes a directory.
    effect "make_directory" => make_directory(path) reaches World;
    /// Makes a directory and those above it, where they are missing.
    effect "make_directory_path" => make_directory_path(path) reaches World;
    /// Removes an empty directory.
    effect "delete_directory" => delete_directory(path) reaches World;
    /// Names are the sorted entries of a directory, with `.` and `..`.
    effect "directory_files" => directory_files(path, names) reaches World;
    /// Changes the working directory of the whole process.
    effect "change_directory" => change_directory(path) reaches World;
    /// The same as `change_directory/1`.
    effect "chdir" => chdir(path) reaches World;
    /// Path is the working directory.
    effect "working_directory" => working_directory(path) reaches World;
    /// Old is the working directory, with a final slash; then changes to New.
    effect "working_directory" => exchange_directory(old, new) reaches World;
}

const PERMISSIONS: [Atom; 4] = [
    atom!("read"),
    atom!("write"),
    atom!("execute"),
    atom!("search"),
];

/// Makes a system call on the path that a term names.
pub(super) fn on_path<T>(
    machine: &mut Machine,
    path: Term,
    call: impl FnOnce(&Path) -> io::Result<T>,
) -> Outcome<T> {
    let result = call(&expect_path(machine, path)?);
    checked(machine, path, result)
}

/// Fails if there is no such file.
fn existing(machine: &mut Machine, path: Term) -> Outcome<Metadata> {
    sought(machine, path)?.metadata().map_err(|_| Stop::Fail)
}

/// A path on whose existence the answer depends.
fn sought(machine: &mut Machine, path: Term) -> Outcome<PathBuf> {
    let path = expect_path(machine, path)?;
    machine.services[&FLAGS].note_sought(&path);
    Ok(path)
}

fn file_exists(machine: &mut Machine, path: Term) -> Outcome {
    succeed_if(platform::exists(&sought(machine, path)?))
}

fn exists_file(machine: &mut Machine, path: Term) -> Outcome {
    succeed_if(existing(machine, path)?.is_file())
}

fn exists_directory(machine: &mut Machine, path: Term) -> Outcome {
    succeed_if(existing(machine, path)?.is_dir())
}

fn permits(file: &Metadata, permission: Atom) -> bool {
    match permission {
        atom!("read") => platform::may(Access::Read, file),
        atom!("write") => platform::may(Access::Write, file),
        _ => {
            file.is_dir() == (permission == atom!("search")) && platform::may(Access::Execute, file)
        }
    }
}

fn file_permission(machine: &mut Machine, path: Term, permissions: Term) -> Outcome {
    let terms = match permissions.as_atom() {
        Some(_) if permissions != Term::NIL => vec![permissions],
        _ => expect_list(machine, permissions)?,
    };
    let mut wanted = Vec::new();
    for term in terms {
        let permission = expect_atom(machine, term)?;
        if !PERMISSIONS.contains(&permission) {
            return Err(errors::domain_error(
                machine,
                atom!("os_file_permission"),
                term,
            ));
        }
        wanted.push(permission);
    }
    let file = existing(machine, path)?;
    succeed_if(
        wanted
            .into_iter()
            .all(|permission| permits(&file, permission)),
    )
}

fn access_file(machine: &mut Machine, path: Term, mode: Term) -> Outcome {
    let name = Path::new(".").join(sought(machine, path)?);
    let allows = |name: &Path, access| {
        name.metadata()
            .is_ok_and(|file| platform::may(access, &file))
    };
    succeed_if(match expect_atom(machine, mode)? {
        atom!("none") => true,
        atom!("exist") => name.exists(),
        atom!("read") => allows(&name, Access::Read),
        atom!("execute") | atom!("search") => allows(&name, Access::Execute),
        atom!("write") | atom!("append") if name.exists() => allows(&name, Access::Write),
        atom!("write") | atom!("append") => name
            .parent()
            .is_some_and(|parent| allows(parent, Access::Write)),
        _ => return Err(errors::domain_error(machine, atom!("io_mode"), mode)),
    })
}

fn file_property(machine: &mut Machine, path: Term, property: Term) -> Outcome<Listed> {
    let properties = properties(machine, path, property)?;
    each_of(machine, property, &properties)
}

fn properties(machine: &mut Machine, path: Term, wanted: Term) -> Outcome<Vec<Term>> {
    let (file, plain, real) = on_path(machine, path, |path| {
        Ok((path.metadata()?, absolute(path)?, path.canonicalize()?))
    })?;
    let mut name = |text: &str| machine.atoms.intern(text).term();
    let mut values = vec![
        (atom!("absolute_file_name"), name(&plain.to_string_lossy())),
        (atom!("real_file_name"), name(&real.to_string_lossy())),
        (atom!("type"), name(platform::file_kind(file.file_type()))),
        (atom!("size"), machine.heap.new_integer(file.len() as i64)),
    ];
    let permitted = PERMISSIONS
        .into_iter()
        .filter(|&permission| permits(&file, permission));
    values.extend(permitted.map(|permission| (atom!("permission"), permission.term())));
    for (key, time) in [
        (
            atom!("creation"),
            file.created().or_else(|_| file.modified()),
        ),
        (atom!("last_access"), file.accessed()),
        (atom!("last_modification"), file.modified()),
    ] {
        let time = checked(machine, path, time)?;
        values.push((key, dates::dt_term(machine, time)?));
    }
    if !wanted.is_var() {
        let is_wanted = |key| machine.heap.as_compound::<1>(wanted, key).is_some();
        values.retain(|&(key, _)| is_wanted(key));
        if values.is_empty() && !is_wanted(atom!("permission")) {
            return Err(errors::domain_error(
                machine,
                atom!("os_file_property"),
                wanted,
            ));
        }
    }
    Ok(values
        .iter()
        .map(|&(key, value)| machine.heap.new_compound(key, &[value]))
        .collect())
}

fn size_file(machine: &mut Machine, path: Term, size: Term) -> Outcome {
    let file = on_path(machine, path, Path::metadata)?;
    unify_integer(machine, size, file.len() as i64)
}

fn time_file(machine: &mut Machine, path: Term, stamp: Term) -> Outcome {
    let time = on_path(machine, path, |path| path.metadata()?.modified())?;
    let value = machine.heap.new_float(dates::stamp_of(time));
    machine.unify(stamp, value)
}

fn lead_to_one_file(left: &Path, right: &Path) -> bool {
    left == right
        || matches!((left.canonicalize(), right.canonicalize()), (Ok(left), Ok(right)) if left == right)
}

fn same_file(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(lead_to_one_file(
        &expect_path(machine, left)?,
        &expect_path(machine, right)?,
    ))
}

fn delete_file(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| fs::remove_file(path))
}

fn unlink(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| fs::remove_file(path).or(Ok(())))
}

fn rename_file(machine: &mut Machine, old: Term, new: Term) -> Outcome {
    let new = expect_path(machine, new)?;
    on_path(machine, old, |old| fs::rename(old, new))
}

fn copy_file(machine: &mut Machine, source: Term, target: Term) -> Outcome {
    let mut target = expect_path(machine, target)?;
    on_path(machine, source, |source| {
        if target.is_dir() {
            target.extend(source.file_name());
        }
        // Copying a file onto itself would empty it.
        if source.exists() && lead_to_one_file(source, &target) {
            return Ok(());
        }
        fs::copy(source, target).map(drop)
    })
}

fn make_directory(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| fs::create_dir(path))
}

fn make_directory_path(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| fs::create_dir_all(path))
}

fn delete_directory(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| fs::remove_dir(path))
}

/// The sorted names in a directory.
pub(super) fn entries(directory: &Path) -> io::Result<Vec<String>> {
    let names =
        fs::read_dir(directory)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<String>>>()?;
    names.sort();
    Ok(names)
}

fn directory_files(machine: &mut Machine, path: Term, names: Term) -> Outcome {
    let mut found = vec![".".to_owned(), "..".to_owned()];
    found.extend(on_path(machine, path, entries)?);
    unify_names(machine, names, &found)
}

fn change_directory(machine: &mut Machine, path: Term) -> Outcome {
    on_path(machine, path, |path| {
        std::env::set_current_dir(Path::new(".").join(path))
    })
}

fn working_directory(machine: &mut Machine, path: Term) -> Outcome {
    let directory = checked(machine, atom!(".").term(), std::env::current_dir())?;
    unify_path(machine, path, &directory)
}

fn exchange_directory(machine: &mut Machine, old: Term, new: Term) -> Outcome {
    let directory = checked(machine, atom!(".").term(), std::env::current_dir())?;
    unify_name(machine, old, &directory.join("").to_string_lossy())?;
    change_directory(machine, machine.heap.deref(new))
}
