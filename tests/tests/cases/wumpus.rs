//! `wumpus/NAME.in`: `% GOAL`, then what the player types. The game prints `NAME.out`.

use libtest_mimic::Trial;

use crate::ways::{Program, Way};
use crate::{case_name, files, process, read};

pub fn trials() -> Vec<Trial> {
    let folder = ferrolog_tests::project().join("prolog_src/wumpus");
    let sources = ["wump.nw", "solve.pl", "draw.pl"].map(|file| folder.join(file));
    let program = Program::new("wumpus".into(), sources.into());

    let mut scripts = Vec::new();
    for file in files("wumpus", "in") {
        scripts.push((case_name(&file), read(&file), file.with_extension("out")));
    }
    for maze in ["maze_1", "maze_2"] {
        let script = format!("% draw_maze({maze})\n");
        let drawing = folder.join(format!("{maze}.svg"));
        scripts.push((format!("wumpus/drawing_of_{maze}"), script, drawing));
    }

    let mut trials = Vec::new();
    for (name, script, expected) in scripts {
        for way in [Way::Interpreted, Way::Compiled, Way::Release] {
            let (program, script, expected) = (program.clone(), script.clone(), expected.clone());
            trials.push(way.trial(&name, move || {
                let parts = script.strip_prefix("% ").and_then(|it| it.split_once('\n'));
                let (goal, typed) = parts.ok_or("the first line must be `% GOAL`")?;
                let mut command = program.command(way);
                command.args(["-g", goal]);
                process::run(command, typed)?.expect(&read(&expected), 0)
            }));
        }
    }
    trials
}
