//! Writes manifests and a lock file that stand without the workspace they came from.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml::{Table, Value};

use crate::{Result, embedded_crates};

const DEPENDENCY_KINDS: [&str; 2] = ["dependencies", "build-dependencies"];

/// The manifest of a crate, with nothing inherited and nothing that only its tests need.
pub fn standalone(folder: &Path) -> Result<Table> {
    let mut manifest = read(&folder.join("Cargo.toml"))?;
    manifest.retain(|key, _| {
        ["package", "features", "target"].contains(&key) || DEPENDENCY_KINDS.contains(&key)
    });
    if let Some(Value::Table(package)) = manifest.get_mut("package") {
        let kept = ["name", "version", "edition", "rust-version", "license"];
        package.retain(|key, _| kept.contains(&key) || key == "build" || key == "links");
        // Packaging spells this default out. Without it, every installation has the same runtime.
        package.retain(|key, value| key != "build" || value.as_str() != Some("build.rs"));
        for (key, value) in package {
            if value.get("workspace").is_some() {
                *value = inherited(folder, "package", key)?;
            }
        }
    }
    detach_dependencies(&mut manifest, folder)?;
    if let Some(Value::Table(targets)) = manifest.get_mut("target") {
        for target in targets.iter_mut().filter_map(|(_, it)| it.as_table_mut()) {
            detach_dependencies(target, folder)?;
        }
    }
    Ok(manifest)
}

fn detach_dependencies(section: &mut Table, folder: &Path) -> Result<()> {
    section.remove("dev-dependencies");
    for kind in DEPENDENCY_KINDS {
        let Some(Value::Table(dependencies)) = section.get_mut(kind) else {
            continue;
        };
        for (name, dependency) in dependencies {
            let mut detailed = detailed(dependency.clone());
            if detailed.remove("workspace").is_some() {
                let own = detailed;
                detailed = self::detailed(inherited(folder, "dependencies", name)?);
                detailed.extend(own);
            }
            if embedded_crates().contains_key(name) {
                detailed.insert("path".into(), format!("../{name}").into());
            }
            *dependency = Value::Table(detailed);
        }
    }
    Ok(())
}

fn detailed(dependency: Value) -> Table {
    match dependency {
        Value::Table(table) => table,
        version => Table::from_iter([("version".into(), version)]),
    }
}

fn inherited(folder: &Path, section: &str, key: &str) -> Result<Value> {
    for parent in folder.ancestors().skip(1) {
        let path = parent.join("Cargo.toml");
        if path.exists()
            && let Some(workspace) = read(&path)?.get("workspace")
            && let Some(value) = workspace.get(section).and_then(|table| table.get(key))
        {
            return Ok(value.clone());
        }
    }
    Err(format!("no workspace above {} sets {key}", folder.display()).into())
}

/// The part of the command's own lock file that the embedded crates need.
pub fn lock_file(command_folder: &Path, manifests: &[(String, Table)]) -> Result<String> {
    let mut candidates = command_folder.ancestors().map(|it| it.join("Cargo.lock"));
    let path = candidates
        .find(|path| path.exists())
        .ok_or("the ferrolog crate has no Cargo.lock")?;
    let mut lock = read(&path)?;
    lock.retain(|key, _| key == "version" || key == "package");
    let Some(Value::Array(packages)) = lock.get_mut("package") else {
        return Err("Cargo.lock lists no packages".into());
    };
    for package in packages.iter_mut().filter_map(Value::as_table_mut) {
        let name = package.get("name").and_then(Value::as_str);
        if let Some((_, manifest)) = manifests.iter().find(|(it, _)| Some(it.as_str()) == name) {
            package.retain(|key, _| key != "source" && key != "checksum");
            if let Some(Value::Array(dependencies)) = package.get_mut("dependencies") {
                dependencies.retain(|it| it.as_str().is_some_and(|it| declares(manifest, it)));
            }
        }
    }
    let mut needed = BTreeSet::new();
    let mut pending: Vec<&str> = manifests.iter().map(|(name, _)| name.as_str()).collect();
    while let Some(reference) = pending.pop() {
        if let Some(index) = packages.iter().position(|it| refers_to(reference, it))
            && needed.insert(index)
            && let Some(Value::Array(dependencies)) = packages[index].get("dependencies")
        {
            pending.extend(dependencies.iter().filter_map(Value::as_str));
        }
    }
    *packages = needed.iter().map(|&it| packages[it].clone()).collect();
    Ok(lock.to_string())
}

/// A lock file refers to a package by its name, and by its version too if it has several.
fn refers_to(reference: &str, package: &Value) -> bool {
    let mut parts = reference.split(' ').zip(["name", "version"]);
    parts.all(|(part, key)| package.get(key).and_then(Value::as_str) == Some(part))
}

fn declares(manifest: &Table, reference: &str) -> bool {
    let name = reference.split(' ').next().unwrap_or(reference);
    let targets = manifest.get("target").and_then(Value::as_table);
    let targets = targets.into_iter().flat_map(Table::values);
    let mut sections = targets.filter_map(Value::as_table).chain([manifest]);
    sections.any(|section| {
        let mut tables = DEPENDENCY_KINDS.iter().filter_map(|it| section.get(*it));
        tables.any(|table| table.get(name).is_some())
    })
}

fn read(path: &Path) -> Result<Table> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(fs::read_to_string(path)?.parse()?)
}
