//! Compiles the programs in which control matters most into the one `runner` binary.
//! The ignored tests compile the rest, with the release command.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ferrolog_compiler::{Dialect, Options};

const FOLDERS: [&str; 6] = [
    "semantics",
    "interpreter",
    "memory",
    "regressions",
    "tabling",
    "threads",
];
const SINGLE_PROGRAMS: [&str; 7] = [
    "constraints/coroutines",
    "constraints/gnu",
    "loading/contexts",
    "loading/grammars",
    "loading/inheritance",
    "loading/modules",
    "terms/solutions",
];

/// These are also compiled without the optimiser, as `general/NAME`.
const GENERAL_FOLDER: &str = "programs/semantics/";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let mut programs = programs()?;
    let general = programs
        .iter()
        .filter(|it| it.0.starts_with(GENERAL_FOLDER));
    let general = general.map(|(name, files)| (format!("general/{name}"), files.clone()));
    programs.extend(general.collect::<Vec<_>>());

    let (mut modules, mut table) = (String::new(), String::new());
    for (name, files) in programs {
        let loaded =
            ferrolog_loader::load_program(&files, Dialect::Gnu).map_err(|it| it.render(false))?;
        loaded.files_read.iter().for_each(|file| watch(file));
        let options = Options {
            optimise: !name.starts_with("general/"),
            ..Options::default()
        };
        let module = name.replace('/', "_");
        let file = output.join(format!("{module}.rs"));
        fs::write(&file, ferrolog_compiler::compile(&loaded, &options)?)?;
        modules += &format!("mod {module} {{ include!({file:?}); }}\n");
        table += &format!("({name:?}, &{module}::PROGRAM),\n");
    }
    let index = format!("{modules}static PROGRAMS: &[(&str, &Program)] = &[\n{table}];\n");
    Ok(fs::write(output.join("programs.rs"), index)?)
}

/// The name of each program's tests, and its sources.
fn programs() -> Result<Vec<(String, Vec<PathBuf>)>> {
    let mut programs = Vec::new();
    let mut files = Vec::new();
    for folder in FOLDERS {
        files.extend(files_in(&format!("programs/{folder}"), "pl")?);
    }
    files.extend(SINGLE_PROGRAMS.map(|name| format!("programs/{name}.pl").into()));
    let name_of = |file: &Path| file.with_extension("").to_string_lossy().replace('\\', "/");
    for file in files {
        programs.push((name_of(&file), vec![file]));
    }
    for file in files_in("assignments", "queries")? {
        let text = fs::read_to_string(&file)?;
        let sources = text.lines().find_map(|line| line.strip_prefix("% files:"));
        let sources = sources.ok_or("a queries file needs a `% files:` line")?;
        let sources = sources
            .split_whitespace()
            .map(|it| Path::new("..").join(it));
        programs.push((name_of(&file), sources.collect()));
    }
    let wumpus = ["wump.nw", "solve.pl", "draw.pl"];
    let wumpus = wumpus.map(|file| Path::new("../prolog_src/wumpus").join(file));
    programs.push(("wumpus".into(), wumpus.into()));
    Ok(programs)
}

fn files_in(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    watch(folder.as_ref());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|it| it == extension));
    files.sort();
    Ok(files)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
