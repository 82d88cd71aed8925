//! Checks students' course requests: `cargo run -p registrar -- examples/registrar/data/students.toml`.
//!
//! The catalogue and the rules are Prolog, compiled in by `build.rs`. The students are read at
//! run time and shared out among threads, each with an engine of its own.

use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fmt, fs, thread};

use ferrolog_runtime::{Engine, Error, Term};
use serde::{Deserialize, Serialize};

ferrolog_runtime::include_prolog!(enrolment);

#[derive(Deserialize)]
struct Roll {
    student: Vec<Student>,
}

/// In Prolog, `student(Name, Standing, Passed, Requested)`.
#[derive(Deserialize, Serialize)]
struct Student {
    name: String,
    standing: Standing,
    passed: Vec<String>,
    requested: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Good,
    Probation,
}

/// In Prolog, `unknown_course(Course)`, `missing_prerequisite(Course, Earlier)` and so on.
#[derive(Deserialize)]
enum Obstacle {
    UnknownCourse(String),
    AlreadyPassed(String),
    MissingPrerequisite(String, String),
    Clash(String, String, String),
    Overload { units: u32, most: u32 },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCourse(course) => write!(formatter, "there is no course {course}"),
            Self::AlreadyPassed(course) => write!(formatter, "{course} is passed already"),
            Self::MissingPrerequisite(course, earlier) => {
                write!(formatter, "{course} needs {earlier}")
            }
            Self::Clash(one, other, day) => write!(formatter, "{one} and {other} clash on {day}"),
            Self::Overload { units, most } => {
                write!(formatter, "{units} units are more than the {most} allowed")
            }
        }
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args().nth(1).ok_or("usage: registrar STUDENTS.toml")?;
    let text = fs::read_to_string(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let students = toml::from_str::<Roll>(&text)?.student;
    let threads = thread::available_parallelism().map_or(2, NonZero::get);
    let shares = students.chunks(students.len().div_ceil(threads).max(1));
    thread::scope(|scope| {
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(|| review_all(share)))
            .collect();
        for worker in workers {
            print!("{}", worker.join().map_err(|_| "a worker panicked")??);
        }
        Ok(())
    })
}

fn review_all(students: &[Student]) -> Result<String, Error> {
    let mut engine = enrolment::engine()?;
    engine.set_time_limit(Duration::from_secs(10));
    engine.set_memory_limit(256 << 20);
    for student in students {
        engine.assert(Term::from_serde(student)?)?;
    }
    let reports = students.iter().map(|it| review(&mut engine, &it.name));
    reports.collect()
}

fn review(engine: &mut Engine, name: &str) -> Result<String, Error> {
    let mut reasons = String::new();
    for obstacle in enrolment::obstacle(engine, name) {
        reasons += &format!("  {}\n", obstacle?.to_serde::<Obstacle>()?);
    }
    if reasons.is_empty() {
        return Ok(format!("{name}: enrolled\n"));
    }
    let open = enrolment::open_to(engine, name).first()?;
    let open = open.unwrap_or_default().join(", ");
    Ok(format!("{name}: refused\n{reasons}  ready for: {open}\n"))
}
