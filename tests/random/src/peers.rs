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
/// Errors that only one side raises: SWI-Prolog cannot assert a cyclic term, but sorts a cyclic
/// list, and its `memberchk/2` checks for a list. GNU Prolog crashes on a few programs.
const ONE_SIDED_ERRORS: [&str; 3] = [
    "crashed",
    "representation_error(cyclic_term)",
    "type_error(list,",
];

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
        !program.is_bottomless
            && !program.mentions(&["table"])
            && !program.mentions(&UNSETTLED)
            && !wakes_unsettled
    }

    pub fn run(self, folder: &Folder, jobs: &[&Job]) -> BTreeMap<usize, Outcome> {
        let isolated = match self {
            Peer::Gprolog => {
                "flush_output, fork_prolog(P), \
                 ( P = 0 -> call(G), halt ; wait(P, 0) -> true ; nl, write('error: crashed') )"
            }
            Peer::Swipl => "nb_delete(kept), nb_setval(count, -1), \\+ \\+ snapshot(G)",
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

/// Whether two outputs agree, but for the terms of errors: the standard leaves many of them open.
pub fn agree(ours: &str, theirs: &str) -> bool {
    let [(our_answers, our_error), (their_answers, their_error)] = [ours, theirs].map(|output| {
        let parts = output.split_once("\nerror: ");
        parts.map_or((output, None), |(answers, error)| (answers, Some(error)))
    });
    let is_one_sided = |error: &str| ONE_SIDED_ERRORS.iter().any(|it| error.starts_with(it));
    our_answers == their_answers && our_error.is_some() == their_error.is_some()
        || [our_error, their_error]
            .into_iter()
            .flatten()
            .any(is_one_sided)
}
