//! Embeds the sources of the runtime's crates, so that the command needs no checkout.
//!
//! Each publishes its folder through `links` metadata, which works from a workspace
//! and from packaged crates alike. The `links` name ends in the version, since Cargo allows a name
//! only once in a dependency graph.

mod manifests;

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What building a crate as a dependency does not need.
const LEFT_OUT: [&str; 4] = ["benches", "examples", "target", "tests"];

fn main() -> Result<()> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::new();
    let mut manifests = Vec::new();
    for (name, folder) in embedded_crates() {
        let manifest = manifests::standalone(&folder)?;
        let rewritten = output.join(format!("{name}.toml"));
        fs::write(&rewritten, manifest.to_string())?;
        embed(&mut table, &format!("{name}/Cargo.toml"), &rewritten)?;
        manifests.push((name.clone(), manifest));
        for (entry, path) in entries(&folder)? {
            let is_crate = path.join("Cargo.toml").exists();
            if !is_crate && !entry.starts_with("Cargo.") && !LEFT_OUT.contains(&entry.as_str()) {
                println!("cargo::rerun-if-changed={}", path.display());
                embed(&mut table, &format!("{name}/{entry}"), &path)?;
            }
        }
    }
    fs::write(output.join("sources.rs"), format!("&[\n{table}]"))?;
    if manifests.is_empty() {
        return Err("the `links` names of the runtime's crates must end in this version".into());
    }
    let lock = manifests::lock_file(&env::current_dir()?, &manifests)?;
    Ok(fs::write(output.join("runtime.lock"), lock)?)
}

/// The name and folder of each dependency that has published one.
fn embedded_crates() -> BTreeMap<String, PathBuf> {
    let suffix = format!("_V{}_FOLDER", env!("CARGO_PKG_VERSION").replace('.', "_"));
    let published = |(variable, folder): (OsString, OsString)| {
        let layer = variable.to_str()?.strip_prefix("DEP_FERROLOG_")?;
        let layer = layer.strip_suffix(&suffix)?.to_lowercase();
        Some((format!("ferrolog-{layer}"), folder.into()))
    };
    env::vars_os().filter_map(published).collect()
}

/// Adds a file, or all the files of a folder, to the table.
fn embed(table: &mut String, name: &str, path: &Path) -> Result<()> {
    if path.is_dir() {
        for (entry, path) in entries(path)? {
            embed(table, &format!("{name}/{entry}"), &path)?;
        }
    } else {
        writeln!(table, "({name:?}, include_bytes!({path:?})),")?;
    }
    Ok(())
}

/// The visible entries of a folder, sorted by name.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            entries.push((name, entry.path()));
        }
    }
    entries.sort();
    Ok(entries)
}
