//! Runs Prolog on the interpreter: `interpret [--dialect D] FILE... -g GOAL`.

use std::path::PathBuf;
use std::process::ExitCode;

use ferrolog_runtime::control::{self, Solution};
use ferrolog_runtime::loader;
use ferrolog_runtime::machine::Machine;
use ferrolog_runtime::text::WriteOptions;
use ferrolog_syntax::Dialect;

fn main() -> ExitCode {
    let (mut files, mut dialect, mut goal) = (Vec::new(), Dialect::Gnu, None);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "-g" => goal = arguments.next(),
            "--dialect" => {
                let name = arguments.next().unwrap_or_default();
                dialect = Dialect::from_name(&name).expect("gnu, swi or iso");
            }
            _ => files.push(PathBuf::from(argument)),
        }
    }
    let program = match loader::load_program(&files, dialect) {
        Ok(program) => program,
        Err(errors) => {
            eprint!("{}", errors.render(false));
            return ExitCode::from(2);
        }
    };
    eprint!("{}", program.warnings.render(false));
    let goal = program.main_goal.clone().or(goal);
    let mut machine = Machine::new(program.into_interpreted());
    machine.services.flags.argv = vec!["interpret".into()];
    let mut solution = loader::start(&mut machine);
    if let (Solution::Found, Some(goal)) = (solution, goal) {
        solution = match machine.parse_text(&goal) {
            Ok((goal, ..)) => control::once(&mut machine, goal),
            Err(_) => Solution::Exception(machine.ball),
        };
    }
    _ = machine.flush_streams();
    ExitCode::from(match solution {
        Solution::Found => 0,
        Solution::Halt(status) => status as u8,
        Solution::Exception(ball) => {
            let ball = machine.term_to_text(ball, &WriteOptions::QUOTED);
            eprintln!("uncaught: {}", ball.unwrap_or_default());
            2
        }
        _ => 1,
    })
}
