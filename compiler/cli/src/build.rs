//! `ferrolog build`: writes an executable, a Rust file or a Cargo project.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ferrolog_runtime::app;

use crate::arguments::{Build, Emit, Language};
use crate::error::{Attempt, Error, Result};
use crate::native::project;
use crate::program::{self, Recipe, Start};

pub fn build(options: &Build, language: &Language) -> Result {
    let loaded = program::load(&options.files, language)?;
    if let Some(goal) = &options.main {
        app::read_goal(goal, &loaded.syntax).map_err(Error::Rendered)?;
    }
    let main_goal = options.main.as_deref().or(loaded.main_goal.as_deref());
    let recipe = Recipe {
        loaded: &loaded,
        start: main_goal.map_or(Start::Queries, Start::Goal),
        effort: &options.effort,
    };
    let name = program::name(&options.files);
    match (options.emit, options.output.as_deref()) {
        (Emit::Rust, None) => crate::print(recipe.rust()?.as_bytes()),
        (Emit::Rust, Some(output)) => {
            check_destination(output, &loaded.files_read)?;
            replace(output, recipe.rust()?.as_bytes(), false)
        }
        (Emit::Crate, output) => write_project(output.unwrap_or(name), name, &recipe),
        (Emit::Exe, output) => {
            let mut default = name.as_os_str().to_owned();
            default.push(std::env::consts::EXE_SUFFIX);
            let output = output.unwrap_or(default.as_ref());
            check_destination(output, &loaded.files_read)?;
            let executable = recipe.executable(name)?;
            let contents = fs::read(&executable.path).attempt_to("read", &executable.path)?;
            replace(output, &contents, true)
        }
    }
}

/// Refuses, before any slow work, a path that cannot or must not be written.
fn check_destination(output: &Path, sources: &[PathBuf]) -> Result {
    let existing = output.canonicalize().ok();
    let is_same = |source: &PathBuf| existing.is_some() && source.canonicalize().ok() == existing;
    let obstacle = if sources.iter().any(is_same) {
        "it is one of the sources"
    } else if output.is_dir() {
        "it is a folder"
    } else if !folder_of(output).is_dir() {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(Error::new(format!(
        "cannot write {}: {obstacle}; choose another path with -o",
        output.display()
    )))
}

fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(".".as_ref())
}

/// Puts a whole new file in place or leaves the old one, even while that is running.
fn replace(output: &Path, contents: &[u8], executable: bool) -> Result {
    let write = || -> io::Result<()> {
        // A device or a pipe is written to, not replaced.
        if fs::metadata(output).is_ok_and(|metadata| !metadata.is_file()) {
            return File::create(output)?.write_all(contents);
        }
        // Nor is a link replaced, but what it points to.
        let output = output.canonicalize().unwrap_or(output.into());
        let mut builder = tempfile::Builder::new();
        if let Some(permissions) = permissions(executable) {
            builder.permissions(permissions);
        }
        let mut partial = builder.tempfile_in(folder_of(&output))?;
        partial.write_all(contents)?;
        Ok(partial.into_temp_path().persist(output)?)
    };
    write().attempt_to("write", output)
}

#[cfg(unix)]
fn permissions(executable: bool) -> Option<Permissions> {
    let mode = if executable { 0o777 } else { 0o666 };
    Some(std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn permissions(_executable: bool) -> Option<Permissions> {
    None
}

fn write_project(folder: &Path, name: &Path, recipe: &Recipe) -> Result {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.exists() && !is_empty && !manifest.starts_with(project::MARK) {
        return Err(Error::new(format!(
            "cannot write a project to {}: something else is there; choose another path with -o",
            folder.display()
        )));
    }
    project::write(folder, &name.to_string_lossy(), &recipe.rust()?)
}
