//! Programs that are compiled together, since rustc's start-up costs more than a small program.

use std::fmt::Write;
use std::iter::repeat_with;

use fastrand::Rng;
use ferrolog_compiler::{Dialect, Settings, Thresholds};
use ferrolog_random_host::{Job, Length, SOURCE};

use crate::changes::Changes;
use crate::generate::{self, Assignments, Language};
use crate::program::Program;
use crate::term::{Term, read_all};

const DRIVER: &str = include_str!("../prolog/driver.pl");
const EXTENSIONS: &str = include_str!("../prolog/extensions.pl");
const NESTED: &str = include_str!("../prolog/nested.pl");
const ASSIGNING: &str = include_str!("../prolog/assigning.pl");
const RARE_EXITS: &str = include_str!("../prolog/rare_exits.pl");
const OVERFLOWING_SUM: &str = include_str!("../prolog/overflowing_sum.pl");
const HIGHER: &str = include_str!("../prolog/higher.pl");

/// It has a clause for each query.
pub const MAIN_GOAL: &str = "queries";

const MUTANTS_IN_A_BATCH: usize = 24;
/// Those that the grammar writes are several times as large.
const WRITTEN_IN_A_BATCH: usize = 3;
const TABLED_IN_A_BATCH: usize = 16;

#[derive(Clone)]
pub struct Batch {
    pub language: Language,
    pub settings: Settings,
    /// Whether rustc optimises it, which takes longer.
    pub is_optimised: bool,
    /// Whether the compiler is told that the queries are all that will run.
    pub has_main_goal: bool,
    pub programs: Vec<Program>,
}

impl Batch {
    /// The seed alone decides everything. Any sixteen seeds in a row have each kind of batch.
    pub fn new(seed: u64) -> Batch {
        let mut random = Rng::with_seed(seed);
        let is_written = seed % 8 == 7;
        let is_portable = seed % 16 == 7;
        let language = Language {
            dialect: if is_portable || random.bool() {
                Dialect::Gnu
            } else {
                Dialect::Swi
            },
            is_portable,
            has_floats: !is_portable && seed % 3 == 2,
            assignments: match seed % 8 {
                1 => Assignments::Dynamic,
                4 => Assignments::Static,
                _ => Assignments::None,
            },
        };
        let batch = Batch {
            language,
            settings: settings(&mut random, seed % 2 == 1),
            is_optimised: seed % 9 == 3,
            has_main_goal: matches!(seed % 16, 4 | 9 | 13),
            programs: Vec::new(),
        };
        let programs = if seed % 16 == 6 {
            (0..TABLED_IN_A_BATCH)
                .map(|_| generate::tabled::program(random.fork()))
                .collect()
        } else if is_written {
            let written = |_| generate::written(random.fork(), language);
            (0..WRITTEN_IN_A_BATCH).map(written).collect()
        } else {
            // One program whose changes are not followed would make all terms changing. One that
            // does not load is kept, for the checker to report.
            let suits = |program: &Program| {
                !batch.has_main_goal
                    || language.assignments == Assignments::None
                    || Changes::of(&batch, program).map_or(true, |it| it.are_followed())
            };
            let mutants = repeat_with(|| generate::mutant(random.fork(), language));
            mutants.filter(suits).take(MUTANTS_IN_A_BATCH).collect()
        };
        batch.with(programs)
    }

    /// The shapes without a mutation. This takes the paths that a few random batches might miss.
    pub fn of_shapes() -> Batch {
        let batch = Batch::of_rare_exits();
        batch.with(generate::shapes(Rng::with_seed(0), batch.language))
    }

    /// The same for the shapes that change terms in place.
    pub fn of_assigning_shapes() -> Batch {
        let mut batch = Batch::of_rare_exits();
        batch.language.assignments = Assignments::Static;
        batch.with(generate::shapes(Rng::with_seed(0), batch.language))
    }

    /// One fixed program, for the exits that even thousands of random ones may miss.
    pub fn of_rare_exits() -> Batch {
        Batch::of_text(RARE_EXITS)
    }

    /// The same for the exit from a sum of answers.
    pub fn of_overflowing_sum() -> Batch {
        Batch::of_text(OVERFLOWING_SUM)
    }

    fn of_text(text: &str) -> Batch {
        let (queries, clauses): (Vec<Term>, _) = read_all(text)
            .into_iter()
            .partition(|term| term.parts().0 == "?-");
        let queries = queries.iter().map(|it| it.at(&[0]).clone()).collect();
        Batch {
            language: Language {
                dialect: Dialect::Swi,
                is_portable: false,
                has_floats: true,
                assignments: Assignments::None,
            },
            settings: settings(&mut Rng::with_seed(0), false),
            is_optimised: false,
            has_main_goal: false,
            programs: vec![Program::new(clauses, queries)],
        }
    }

    /// The same kind of batch, with other programs.
    pub fn with(&self, programs: Vec<Program>) -> Batch {
        Batch {
            programs,
            settings: self.settings.clone(),
            ..*self
        }
    }

    pub(crate) fn prefixed(&self) -> impl Iterator<Item = (String, Program)> {
        self.programs.iter().enumerate().map(|(number, program)| {
            let prefix = format!("p{number}");
            let program = program.prefixed(&prefix);
            (prefix, program)
        })
    }

    /// The name and text of each source file.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut files = vec![("higher.pl".to_owned(), HIGHER.to_owned())];
        let mut main = match self.language.is_portable {
            true => DRIVER.replace("plain_copy", "copy_term"),
            false => [DRIVER, EXTENSIONS].concat(),
        };
        if self.language.assignments != Assignments::None {
            main += ASSIGNING;
        }
        if self.programs.iter().any(|it| it.mentions(&["nested"])) {
            main += NESTED;
        }
        if self.has_main_goal {
            let _ = writeln!(main, ":- dynamic({MAIN_GOAL}/0).");
            for query in self.prefixed().flat_map(|it| it.1.queries) {
                let _ = writeln!(main, "{MAIN_GOAL} :- {query}.");
            }
        }
        for (name, program) in self.prefixed() {
            if program.is_module {
                let header = format!(
                    ":- module({name}, {}).\n:- use_module(higher).\n",
                    program.indicators()
                );
                files.push((format!("{name}.pl"), header + &program.source()));
                let _ = writeln!(main, ":- use_module({name}).");
            } else {
                main += &program.source();
            }
        }
        files.push((SOURCE.to_owned(), main));
        files
    }

    /// Each query, with the positions of its program and of itself within that.
    pub fn jobs(&self) -> Vec<(Job, usize, usize)> {
        let mut jobs = Vec::new();
        for (program_number, (_, program)) in self.prefixed().enumerate() {
            for (position, query) in program.queries.iter().enumerate() {
                let values = Term::list(query.variables().into_iter().rev().collect());
                let job = Job {
                    number: jobs.len(),
                    length: if program.is_bottomless {
                        Length::Bottomless
                    } else {
                        Length::Finite
                    },
                    goal: format!("run({query}, {values})"),
                };
                jobs.push((job, program_number, position));
            }
        }
        jobs
    }
}

/// The usual thresholds, or with about half of them so small that tiny programs pass them.
fn settings(random: &mut Rng, are_small: bool) -> Settings {
    let usual = Thresholds::default();
    // One such batch in three leaves most general code to the interpreter.
    let is_tiered = are_small && random.get_seed().is_multiple_of(3);
    let general = if is_tiered { 40 } else { usize::MAX };
    let mut size = |usual: usize, small: usize| {
        if are_small && random.bool() {
            small
        } else {
            usual
        }
    };
    let thresholds = Thresholds {
        most_facts_as_code: size(usual.most_facts_as_code, 1),
        most_named_cells: size(usual.most_named_cells, 4),
        widest_choice: size(usual.widest_choice, 3),
        most_clauses_in_sequence: size(usual.most_clauses_in_sequence, 1),
        most_branches_in_sequence: size(usual.most_branches_in_sequence, 1),
        largest_term_as_code: size(usual.largest_term_as_code, 8),
        largest_two_way_pattern: size(usual.largest_two_way_pattern, 2),
        largest_alias: size(usual.largest_alias, 3),
        largest_shape: size(usual.largest_shape, 3),
        most_dispatch_targets: size(usual.most_dispatch_targets, 2),
        largest_dispatch: size(usual.largest_dispatch, 60),
        largest_inlined: size(usual.largest_inlined, 0),
        largest_inlined_search: size(usual.largest_inlined_search, 0),
        deepest_two_way_pattern: size(usual.deepest_two_way_pattern, 1),
        most_modes: size(usual.most_modes, 1),
        // A batch is many programs, so it gets no limit on its size.
        room_for_modes: usize::MAX,
        most_locals: usize::MAX,
        most_cold_locals: usize::MAX,
        ordinary_size: general,
        most_general: general,
        most_cold_general: general,
        most_library_general: general,
        largest_spare_library: general,
    };
    Settings {
        thresholds,
        has_probes: true,
        leaves_anywhere: random.bool(),
        ..Settings::default()
    }
}
