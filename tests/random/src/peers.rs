//! Runs jobs in SWI-Prolog or GNU Prolog, each from the database as it was loaded.

use std::collections::BTreeMap;

use ferrolog_compiler::Dialect;
use ferrolog_random_host::{ENDED, Job, SOURCE, STARTED};

use crate::executable::Folder;
use crate::generate::Language;
use crate::program::Program;
use crate::running::{Outcome, execute, outcomes};

/// What SWI-Prolog does as its indexes and its loader see fit.
const UNSETTLED: [&str; 4] = ["assign", "setarg", "nb_setarg", "nested"];
/// Nothing says whether a frozen goal runs before or after the other work of these.
const UNSETTLED_WAKING: [&str; 3] = ["bagof", "setof", "dif"];
/// SWI-Prolog cannot assert a cyclic term, and Ferrolog can.
pub const BEYOND_THE_PEER: &str = "representation_error(cyclic_term)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    Gprolog,
    Swipl,
}

impl Peer {
    pub fn of(language: Language) -> Option<Peer> {
        match language.dialect {
            Dialect::Swi => Some(Peer::Swipl),
            _ => language.is_portable.then_some(Peer::Gprolog),
        }
    }

    pub fn can_run(program: &Program) -> bool {
        let wakes_unsettled = program.mentions(&["freeze"]) && program.mentions(&UNSETTLED_WAKING);
        !program.is_bottomless && !program.mentions(&UNSETTLED) && !wakes_unsettled
    }

    pub fn run(self, folder: &Folder, jobs: &[&Job]) -> BTreeMap<usize, Outcome> {
        let isolated = match self {
            Peer::Gprolog => {
                "flush_output, fork_prolog(P), ( P = 0 -> call(G), halt ; wait(P, _) )"
            }
            Peer::Swipl => "nb_setval(count, -1), \\+ \\+ snapshot(G)",
        };
        let mut text = format!(
            "jobs :- job(N, G), write({STARTED:?}), write(N), nl, {isolated}, \
             write({ENDED:?}), write(finished), nl, fail.\njobs.\n"
        )
        .replace('"', "'");
        text.extend(
            jobs.iter()
                .map(|job| format!("job({}, {}).\n", job.number, job.goal)),
        );
        folder.write("jobs.pl", &text);
        let goal = format!("consult('{SOURCE}'), consult('jobs.pl'), jobs, halt");
        let command: &[&str] = match self {
            Peer::Gprolog => &["timeout", "300", "gprolog", "--init-goal", &goal],
            Peer::Swipl => &["timeout", "300", "swipl", "-f", "none", "-g", &goal],
        };
        outcomes(&execute(folder, command))
    }
}

/// An output, less the terms of its errors: the standard leaves many of them open.
pub fn without_error_terms(output: &str) -> &str {
    output
        .split_once("\nerror: ")
        .map_or(output, |(before, _)| before)
}
