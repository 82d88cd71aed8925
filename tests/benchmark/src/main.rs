//! Times Ferrolog beside GNU Prolog and SWI-Prolog; `docs/performance.md` gives the method.
//!
//! `suites` finds the programs, `systems` builds them, `race` times them, and `table` and `chart`
//! show the `results`.

mod chart;
mod hexagon;
mod options;
mod page;
mod process;
mod race;
mod results;
mod suites;
mod sweep;
mod systems;
mod table;
mod tables;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use crate::options::{EMBEDDING, Options, Request, SWEEP};
use crate::page::Page;
use crate::results::{Row, Section};
use crate::suites::{Case, Suite};
use crate::systems::Workshop;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    match options::parse(pico_args::Arguments::from_env())? {
        Request::Help => print!("{}", options::USAGE),
        Request::InRust(name) => match name.as_str() {
            "hexagon" => print!("{}", hexagon::report()),
            "closure" => print!("{}", tables::closure()),
            "edit_distance" => print!("{}", tables::edit_distance()),
            _ => bail!("{name} is not written in Rust"),
        },
        Request::Benchmark(options) => benchmark(&options)?,
    }
    Ok(())
}

fn benchmark(options: &Options) -> Result<()> {
    let plan = suites::select(options)?;
    let page = options.write.then(Page::open).transpose()?;
    ensure!(
        page.is_none() || !cfg!(debug_assertions),
        "--write needs a release build: the limits in Rust are part of this program"
    );
    let workshop = Workshop::open()?;
    let setting = workshop.describe(options.rounds)?;
    let sections = measure(&plan, &workshop, options.rounds)?;
    let mut report = format!("{setting}\n{}", table::sections(&sections));
    println!("\n{report}");
    if options.wants(&[SWEEP]) {
        let sweep = sweep::run(&workshop, options.rounds)?;
        println!("{sweep}");
        report = format!("{report}\n{sweep}");
    }
    if options.wants(&[EMBEDDING]) {
        let embedding = table::embedding(&systems::embedding_figures()?);
        println!("{embedding}");
        report = format!("{report}\n{embedding}");
    }
    if let Some(page) = page {
        page.write(&report, &chart::draw(&sections))?;
    }
    Ok(())
}

/// Goes on after a program fails, so that one run names every failure.
fn measure(
    plan: &[(&'static Suite, Vec<Case>)],
    workshop: &Workshop,
    rounds: u32,
) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    let mut failed = Vec::new();
    for &(suite, ref cases) in plan {
        let mut rows = Vec::new();
        for case in cases {
            let label = format!("{}/{}", suite.folder, case.name);
            eprint!("{label:26}");
            match measure_case(suite, case, workshop, rounds) {
                Ok(row) => {
                    eprintln!("{}", table::progress(&row));
                    rows.push(row);
                }
                Err(error) => {
                    eprintln!("FAILED: {error:#}");
                    failed.push(label);
                }
            }
        }
        sections.push(Section { suite, rows });
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(sections)
}

fn measure_case(suite: &Suite, case: &Case, workshop: &Workshop, rounds: u32) -> Result<Row> {
    let (ours, build) = workshop.ferrolog(case)?;
    let mut entrants = vec![ours];
    for &rival in suite.rivals.iter().filter(|&&it| case.runs_on(it)) {
        entrants.push(workshop.rival(rival, case)?);
    }
    let timings = race::race(&entrants, rounds, |entrant, limit| {
        workshop.time(entrant, limit, &case.expected)
    })?;
    let mut theirs = timings[1..].iter().copied();
    let timing = |&rival: &_| case.runs_on(rival).then(|| theirs.next())?;
    Ok(Row {
        name: case.name.clone(),
        build,
        ours: timings[0],
        rivals: suite.rivals.iter().map(timing).collect(),
    })
}

/// The root of the repository.
fn project() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.nth(2).expect("the crate lies in the workspace")
}
