//! Keeps the user's Cargo configuration files from changing the runtime behind the cache's back.
//!
//! Cargo must read them, since they say where crates come from, and it cannot be told to skip a
//! part. So each profile setting in them is put back on the command line, and what cannot be put
//! back becomes part of the runtime's key.

use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

use super::project;

/// Cargo's defaults for the release profile, which hold where the manifest is silent.
const DEFAULTS: &str = "codegen-units = 16
debug = false
debug-assertions = false
incremental = false
lto = false
overflow-checks = false
rpath = false";

/// The tables that can change what is compiled, and that no argument undoes.
const LASTING_TABLES: [&str; 4] = ["env", "patch", "paths", "unstable"];

/// What the files in force mean for the runtime.
#[derive(Default)]
pub struct Configuration {
    /// Values for `--config`.
    pub overrides: Vec<String>,
    /// The settings that remain.
    pub in_force: String,
}

impl Configuration {
    /// Reads the files that Cargo finds from a folder. Cargo reports any that is malformed.
    pub fn find(folder: &Path) -> Configuration {
        // Cargo searches upwards from its working folder, in which links are resolved.
        let folder = folder.canonicalize().unwrap_or(folder.into());
        let folders = folder.ancestors().map(|it| it.join(".cargo"));
        let candidates = folders.chain(cargo_home());
        let mut pending: Vec<PathBuf> = candidates
            .filter_map(|it| {
                [it.join("config"), it.join("config.toml")]
                    .into_iter()
                    .find(|it| it.exists())
            })
            .collect();
        let (mut configuration, mut seen) = (Configuration::default(), Vec::new());
        while let Some(path) = pending.pop() {
            if let Ok(real) = path.canonicalize()
                && !seen.contains(&real)
                && let Some(file) = fs::read_to_string(&path)
                    .ok()
                    .and_then(|it| it.parse().ok())
            {
                seen.push(real);
                pending.extend(included(&file).map(|name| path.with_file_name(name)));
                configuration.add(&file);
            }
        }
        configuration
    }

    fn add(&mut self, file: &Table) {
        for name in LASTING_TABLES {
            if let Some(value) = file.get(name) {
                self.in_force += &format!("{name}={value}\n");
            }
        }
        let Some(profile) = release_profile(file) else {
            return;
        };
        let manifest: Table = project::manifest("").parse().unwrap_or_default();
        let defaults: Table = DEFAULTS.parse().unwrap_or_default();
        let own = release_profile(&manifest).unwrap_or(&defaults);
        self.put_back("profile.release", profile, &[Some(own), Some(&defaults)]);

        let own_package = |name: &str| own.get("package")?.get(name)?.as_table();
        for (name, settings) in profile
            .get("package")
            .and_then(Value::as_table)
            .into_iter()
            .flatten()
        {
            let path = format!("profile.release.package.{}", Value::from(name.as_str()));
            let layers = [
                own_package(name),
                own_package("*"),
                Some(own),
                Some(&defaults),
            ];
            if let Some(settings) = settings.as_table() {
                self.put_back(&path, settings, &layers);
            }
        }
    }

    /// Gives each setting its value in the first layer that has one. The table `build-override`
    /// may stay, as it is only about code that runs during the build.
    fn put_back(&mut self, path: &str, settings: &Table, layers: &[Option<&Table>]) {
        for (key, value) in settings.iter().filter(|(_, value)| !value.is_table()) {
            match layers.iter().flatten().find_map(|layer| layer.get(key)) {
                Some(own) => self.overrides.push(format!("{path}.{key}={own}")),
                None => self.in_force += &format!("{path}.{key}={value}\n"),
            }
        }
    }
}

fn cargo_home() -> Option<PathBuf> {
    let chosen = env::var_os("CARGO_HOME").filter(|it| !it.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
}

fn included(file: &Table) -> impl Iterator<Item = &str> {
    let entries = file
        .get("include")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    entries.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str())
}

fn release_profile(file: &Table) -> Option<&Table> {
    file.get("profile")?.get("release")?.as_table()
}
