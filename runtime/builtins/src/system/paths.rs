//! File names: expanding them, and taking them apart.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Component, Path, PathBuf};

use ferrolog_core::errors;
use ferrolog_core::text::conversion::{expect_text, unify_atom_text};
use ferrolog_machine::{Machine, Outcome, Term, succeed_if};

use super::environment::variable;
use super::{checked, expect_name, unify_name, unify_names};

builtins! {
    /// Absolute is Path from the root, with `~` and, outside swi, `$NAME` expanded.
    effect "absolute_file_name" => absolute_file_name(path, absolute) reaches FileNames;
    /// Path starts at the root.
    effect "is_absolute_file_name" => is_absolute(path) reaches FileNames;
    /// Path does not start at the root.
    effect "is_relative_file_name" => is_relative(path) reaches FileNames;
    /// Path is Directory (with its slash), Prefix and Suffix (with its dot).
    pure "decompose_file_name" => decompose(path, directory, prefix, suffix) reaches FileNames;
    /// File is Name with `.pl`, or another Prolog suffix if that file exists, unless it has one.
    effect "prolog_file_name" => prolog_file_name(name, file) reaches FileNames;
    /// Name is the last part of Path.
    pure "file_base_name" => base_name(path, name) reaches FileNames;
    /// Directory is Path without its last part.
    pure "file_directory_name" => directory_name(path, directory) reaches FileNames;
    /// Name is Base, a dot and Extension.
    pure "file_name_extension" => name_extension(base, extension, name) reaches FileNames;
    /// Files are the sorted matches of a Pattern with `*`, `?`, `[a-z]` and, within one name, `{one,other}`.
    effect "expand_file_name" => expand_file_name(pattern, files) reaches FileNames;
    /// Path is Template with its six final Xs replaced, and names no file.
    effect "temporary_name" => temporary_name(template, path) reaches World;
    /// Path starts with Prefix and names no file in Directory; `''` is the system's.
    effect "temporary_file" => temporary_file(directory, prefix, path) reaches World;
}

/// Replaces a leading `~` and, if asked, each `$NAME` that is set.
pub fn expand(machine: &Machine, name: &str, variables: bool) -> String {
    let (mut expanded, rest) = match (name.strip_prefix('~'), variable(machine, "HOME")) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => (home, rest),
        _ => (String::new(), name),
    };
    let mut pieces = rest.split('$');
    expanded.extend(pieces.next());
    for piece in pieces {
        let end = piece
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(piece.len());
        match variable(machine, &piece[..end]).filter(|_| variables) {
            Some(value) => expanded.extend([&value, &piece[end..]]),
            None => expanded.extend(["$", piece]),
        }
    }
    expanded
}

/// The path that an argument names, with `~` and, outside the swi dialect, `$NAME` expanded.
pub fn expect_path(machine: &mut Machine, term: Term) -> Outcome<PathBuf> {
    let name = expect_name(machine, term)?;
    if name.contains('\0') {
        return Err(errors::domain_error(machine, atom!("os_path"), term));
    }
    let has_variables = machine.program.dialect.choices().paths_expand_variables;
    Ok(expand(machine, &name, has_variables).into())
}

/// The path from the root, without `.` and `..`; links are not followed.
pub(super) fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(Path::new(".").join(path))?.components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    Ok(plain)
}

pub(super) fn unify_path(machine: &mut Machine, term: Term, path: &Path) -> Outcome {
    unify_name(machine, term, &path.to_string_lossy())
}

fn absolute_file_name(machine: &mut Machine, path: Term, result: Term) -> Outcome {
    if path == atom!("user").term() && machine.program.dialect.choices().user_is_absolute {
        return machine.unify(result, path);
    }
    let found = absolute(&expect_path(machine, path)?);
    let found = checked(machine, path, found)?;
    unify_path(machine, result, &found)
}

fn is_absolute(machine: &mut Machine, path: Term) -> Outcome {
    succeed_if(expect_path(machine, path)?.is_absolute())
}

fn is_relative(machine: &mut Machine, path: Term) -> Outcome {
    succeed_if(expect_path(machine, path)?.is_relative())
}

/// The directory with its slash, the stem, and the suffix with its dot.
fn pieces(path: &str) -> [&str; 3] {
    let (directory, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, suffix) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    [directory, stem, suffix]
}

fn decompose(
    machine: &mut Machine,
    path: Term,
    directory: Term,
    prefix: Term,
    suffix: Term,
) -> Outcome {
    let path = expect_name(machine, path)?;
    let mut outputs = [directory, prefix, suffix].into_iter().zip(pieces(&path));
    outputs.try_for_each(|(output, piece)| unify_name(machine, machine.heap.deref(output), piece))
}

fn prolog_file_name(machine: &mut Machine, name: Term, file: Term) -> Outcome {
    let text = expect_name(machine, name)?;
    if text == "user" || !pieces(&text)[2].is_empty() {
        return unify_name(machine, file, &text);
    }
    let names = ["pl", "pro", "prolog"].map(|suffix| format!("{text}.{suffix}"));
    let existing = names
        .iter()
        .find(|name| Path::new(&expand(machine, name, true)).exists());
    unify_name(machine, file, existing.unwrap_or(&names[0]))
}

fn base_name(machine: &mut Machine, path: Term, name: Term) -> Outcome {
    let path = expect_name(machine, path)?;
    let base = path.rsplit('/').find(|part| !part.is_empty());
    unify_name(
        machine,
        name,
        base.unwrap_or(path.get(..1).unwrap_or_default()),
    )
}

fn directory_name(machine: &mut Machine, path: Term, directory: Term) -> Outcome {
    let path = expect_name(machine, path)?;
    let parent = match pieces(path.trim_end_matches('/'))[0].trim_end_matches('/') {
        "" if path.starts_with('/') => "/",
        "" => ".",
        parent => parent,
    };
    unify_name(machine, directory, parent)
}

fn name_extension(machine: &mut Machine, base: Term, extension: Term, name: Term) -> Outcome {
    let given = (!extension.is_var())
        .then(|| expect_text(machine, extension))
        .transpose()?;
    let given = given
        .as_deref()
        .map(|text| text.strip_prefix('.').unwrap_or(text));
    if name.is_var() {
        let mut whole = expect_text(machine, base)?;
        let given = given.ok_or_else(|| errors::instantiation_error(machine))?;
        if !given.is_empty() && pieces(&whole)[2].get(1..) != Some(given) {
            whole.extend([".", given]);
        }
        return unify_name(machine, name, &whole);
    }
    let whole = expect_name(machine, name)?;
    let suffix = pieces(&whole)[2];
    let found = suffix.get(1..).unwrap_or_default();
    match given {
        Some(given) => succeed_if(given == found)?,
        None => unify_atom_text(machine, extension, found)?,
    }
    unify_name(
        machine,
        machine.heap.deref(base),
        &whole[..whole.len() - suffix.len()],
    )
}

/// How much of a pattern, which does not start with a star, one character uses up.
fn match_one(pattern: &[char], character: char) -> Option<usize> {
    match (pattern, pattern.iter().position(|&end| end == ']')) {
        (['[', ..], Some(end)) => {
            let set = &pattern[1..end];
            let in_range =
                |range: &[char]| range[1] == '-' && (range[0]..=range[2]).contains(&character);
            (set.contains(&character) || set.windows(3).any(in_range)).then_some(end + 1)
        }
        ([first, ..], _) => (*first == '?' || *first == character).then_some(1),
        ([], _) => None,
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let pattern: Vec<char> = pattern.chars().collect();
    // Which positions of the pattern the characters so far can lead to.
    let mut reached = vec![false; pattern.len() + 1];
    reached[0] = true;
    let mut characters = name.chars();
    loop {
        for index in (0..pattern.len()).filter(|&index| pattern[index] == '*') {
            reached[index + 1] |= reached[index];
        }
        let Some(character) = characters.next() else {
            return reached[pattern.len()];
        };
        let mut next = vec![false; reached.len()];
        for index in (0..pattern.len()).filter(|&index| reached[index]) {
            let step = if pattern[index] == '*' {
                Some(0)
            } else {
                match_one(&pattern[index..], character)
            };
            if let Some(step) = step {
                next[index + step] = true;
            }
        }
        reached = next;
    }
}

/// The patterns that one with `{one,other}` stands for, unless they are too many.
fn without_braces(mut rest: &str) -> Option<Vec<String>> {
    const MOST_PATTERNS: usize = 1024;
    let mut patterns = vec![String::new()];
    while let Some((before, after)) = rest.split_once('{')
        && let Some((choices, after)) = after.split_once('}')
    {
        (patterns.len() * choices.split(',').count() <= MOST_PATTERNS).then_some(())?;
        let longer = |start| {
            choices
                .split(',')
                .map(move |it| format!("{start}{before}{it}"))
        };
        (patterns, rest) = (patterns.iter().flat_map(longer).collect(), after);
    }
    Some(patterns.into_iter().map(|it| it + rest).collect())
}

fn expand_file_name(machine: &mut Machine, pattern: Term, files: Term) -> Outcome {
    const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];
    let pattern = expect_name(machine, pattern)?;
    let pattern = expand(machine, &pattern, true);
    let mut found = vec![String::new()];
    for piece in pattern.split_inclusive('/') {
        if !piece.contains(WILDCARDS) {
            found.iter_mut().for_each(|path| path.push_str(piece));
            continue;
        }
        let (part, slash) = piece.split_at(piece.trim_end_matches('/').len());
        let parts = without_braces(part)
            .ok_or_else(|| errors::resource_error(machine, atom!("nesting")))?;
        let is_wanted = |name: &String| {
            parts.iter().any(|part| {
                (part.starts_with('.') || !name.starts_with('.')) && matches(part, name)
            })
        };
        let mut longer = Vec::new();
        for path in &found {
            let names = super::files::entries(&Path::new(".").join(path)).unwrap_or_default();
            longer.extend(
                names
                    .into_iter()
                    .filter(is_wanted)
                    .map(|name| format!("{path}{name}{slash}")),
            );
        }
        found = longer;
    }
    found.retain(|path| !pattern.contains(WILDCARDS) || Path::new(path).exists());
    unify_names(machine, files, &found)
}

fn unused_name(start: &str) -> String {
    loop {
        let name = format!("{start}{:06x}", RandomState::new().hash_one(()) >> 40);
        if Path::new(&name).symlink_metadata().is_err() {
            return name;
        }
    }
}

fn temporary_name(machine: &mut Machine, template: Term, path: Term) -> Outcome {
    let text = expect_path(machine, template)?
        .to_string_lossy()
        .into_owned();
    let start = text
        .strip_suffix("XXXXXX")
        .ok_or_else(|| io::Error::other("Invalid argument"));
    let start = checked(machine, template, start)?;
    unify_name(machine, path, &unused_name(start))
}

fn temporary_file(machine: &mut Machine, directory: Term, prefix: Term, path: Term) -> Outcome {
    let mut directory = expect_path(machine, directory)?;
    if directory.as_os_str().is_empty() {
        directory = std::env::temp_dir();
    }
    let start = directory.join(expect_name(machine, prefix)?);
    unify_name(machine, path, &unused_name(&start.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::{matches, without_braces};

    #[test]
    fn braces_give_each_choice() {
        assert_eq!(
            without_braces("{a,b}.p{l,}{").unwrap(),
            ["a.pl{", "a.p{", "b.pl{", "b.p{"]
        );
        assert_eq!(without_braces(&"{a,b}".repeat(11)), None);
    }

    #[test]
    fn wildcards_match_whole_names() {
        assert!(matches("*.p[k-m]", "a.b.pl") && matches("?*?", "ab") && matches("[", "["));
        assert!(!matches("*.pl", "a.plx") && !matches("?*?", "a") && !matches("[ab]", "c"));
    }
}
