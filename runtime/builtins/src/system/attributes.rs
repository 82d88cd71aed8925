//! The links, permissions and times of files.

use std::fs::{self, File, FileTimes};
use std::io;
use std::time::{Duration, SystemTime};

use ferrolog_core::arguments::expect_integer;
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::files::on_path;
use super::paths::{expect_path, unify_path};
use super::{platform, unify_integer};

builtins! {
    /// Path is a symbolic link that holds Link, and leads in the end to Target.
    effect "read_link" => read_link(path, link, target) reaches World;
    /// Makes New a hard link to Old.
    effect "$hard_link" => hard_link(old, new) reaches World;
    /// Makes New a symbolic link to Old.
    effect "$symbolic_link" => symbolic_link(old, new) reaches World;
    /// Mode is the permission bits of a file.
    effect "$file_mode" => file_mode(path, mode) reaches World;
    /// Gives a file these permission bits.
    effect "$set_file_mode" => set_file_mode(path, mode) reaches World;
    /// Sets the times of access and change, in microseconds, where they are not unbound.
    effect "$set_file_times" => set_file_times(path, accessed, modified) reaches World;
}

fn read_link(machine: &mut Machine, path: Term, link: Term, target: Term) -> Outcome {
    let path = expect_path(machine, path)?;
    let held = path.read_link().map_err(|_| Stop::Fail)?;
    unify_path(machine, link, &held)?;
    let end = path
        .canonicalize()
        .unwrap_or_else(|_| path.with_file_name("").join(held));
    unify_path(machine, machine.heap.deref(target), &end)
}

fn hard_link(machine: &mut Machine, old: Term, new: Term) -> Outcome {
    let new = expect_path(machine, new)?;
    on_path(machine, old, |old| fs::hard_link(old, new))
}

fn symbolic_link(machine: &mut Machine, old: Term, new: Term) -> Outcome {
    let old = expect_path(machine, old)?;
    on_path(machine, new, |new| platform::symbolic_link(&old, new))
}

fn file_mode(machine: &mut Machine, path: Term, mode: Term) -> Outcome {
    let bits = on_path(machine, path, platform::mode)?;
    unify_integer(machine, mode, bits.into())
}

fn set_file_mode(machine: &mut Machine, path: Term, mode: Term) -> Outcome {
    let bits = expect_integer(machine, mode)? as u32;
    on_path(machine, path, |path| platform::set_mode(path, bits))
}

fn set_file_times(machine: &mut Machine, path: Term, accessed: Term, modified: Term) -> Outcome {
    on_path(machine, path, |path| {
        let time = |microseconds: i64| {
            let since = u64::try_from(microseconds).ok().map(Duration::from_micros);
            since
                .and_then(|it| SystemTime::UNIX_EPOCH.checked_add(it))
                .ok_or(io::ErrorKind::InvalidInput)
        };
        let mut times = FileTimes::new();
        if let Some(accessed) = accessed.as_int() {
            times = times.set_accessed(time(accessed)?);
        }
        if let Some(modified) = modified.as_int() {
            times = times.set_modified(time(modified)?);
        }
        File::open(path)?.set_times(times)
    })
}
