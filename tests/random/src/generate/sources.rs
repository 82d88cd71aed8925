//! The predicates that mutants start from: those in `shapes/`, and the project's own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use super::{Assignments, Mutator, samples};
use crate::program::reachable;
use crate::term::{Term, read_all};

const PROGRAM_FOLDERS: [&str; 3] = [
    "../bench/programs",
    "../bench/more",
    "../programs/semantics",
];
const LIBRARIES: [&str; 4] = ["lists", "ordsets", "pairs", "apply"];
/// A larger part of a program is not taken.
const MOST_NODES: usize = 350;
/// What a part of a program may call besides itself. Nothing here prints or varies.
const ALLOWED: &str = "! , ; -> *-> \\+ true fail call once findall forall catch throw aggregate_all \
    = \\= == \\== @< @> @=< @>= compare is < > =< >= =:= =\\= var nonvar atom integer number \
    float atomic compound callable is_list ground functor arg =.. copy_term between succ length \
    member memberchk append select reverse nth0 nth1 sort msort keysort sum_list maplist foldl";
pub const ASSIGNMENTS: [&str; 2] = ["setarg", "nb_setarg"];

/// A way to call a predicate.
#[derive(Clone)]
pub struct Entry {
    /// Each argument is `+Sort`, `-Sort`, or `=(Value)` for an input that is like a value.
    pub call: Term,
}

struct Source {
    clauses: Vec<Term>,
    entries: Vec<Entry>,
}

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(relative: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder().join(relative)).expect("a folder of programs");
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "pl"));
    files.sort();
    files
}

/// The directives and the clauses of a file.
fn read(file: &Path) -> (Vec<Term>, Vec<Term>) {
    let text = fs::read_to_string(file).expect("a program");
    read_all(&text).into_iter().partition(Term::is_directive)
}

static SHAPES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let shapes = |file: PathBuf| {
        let (directives, clauses) = read(&file);
        let entry = |mode: &Term| Entry {
            call: mode.at(&[0, 0]).clone(),
        };
        Source {
            entries: directives.iter().map(entry).collect(),
            clauses,
        }
    };
    files_in("shapes").into_iter().map(shapes).collect()
});

/// Each is read, and run for samples, when it is first picked.
static PROGRAMS: LazyLock<Vec<(PathBuf, OnceLock<Source>)>> = LazyLock::new(|| {
    let library = |name| folder().join(format!("../../runtime/loader/library/{name}.pl"));
    let files = PROGRAM_FOLDERS.into_iter().flat_map(files_in);
    files
        .chain(LIBRARIES.map(library))
        .map(|file| (file, OnceLock::new()))
        .collect()
});

fn program(file: &Path) -> Source {
    let (directives, mut clauses) = read(file);
    let is_library = directives.iter().any(|it| it.mentions(&["module"]));
    let calls = match is_library {
        true => clauses
            .iter()
            .map(|clause| guessed_call(clause.head()))
            .collect(),
        false => samples::calls(&directives, &clauses),
    };
    clauses.retain(|clause| !["-->", "=>", ":", ""].contains(&clause.defined_name()));
    let entries = calls.into_iter().filter(|call| is_usable(&clauses, call));
    Source {
        entries: entries.map(|call| Entry { call }).collect(),
        clauses,
    }
}

/// The last argument is taken for a result, and a list for what a head makes one.
fn guessed_call(head: &Term) -> Term {
    let (name, arguments) = head.parts();
    let argument = |(position, argument): (usize, &Term)| {
        let sign = if position > 0 && position + 1 == arguments.len() {
            "-"
        } else {
            "+"
        };
        let text = argument.to_string();
        let is_list = text.starts_with('[') || text.ends_with('s') || text.contains("List");
        Term::new(
            sign,
            vec![Term::atom(if is_list { "numbers" } else { "number" })],
        )
    };
    Term::new(name, arguments.iter().enumerate().map(argument).collect())
}

fn is_usable(clauses: &[Term], call: &Term) -> bool {
    let part = reachable(clauses, std::slice::from_ref(call));
    let is_defined = |name: &str| part.iter().any(|clause| clause.defined_name() == name);
    let is_allowed = |name: &str| ALLOWED.split_whitespace().any(|allowed| allowed == name);
    let calls_only_known = |clause: &Term| {
        let body = clause.body();
        let goals = body
            .sequences()
            .into_iter()
            .flat_map(|path| body.at(&path).conjuncts());
        goals
            .into_iter()
            .all(|goal| is_defined(goal.parts().0) || is_allowed(goal.parts().0))
    };
    let reserved = [
        "random",
        "random_float",
        "cputime",
        "realtime",
        "^",
        "**",
        "<<",
        "fact",
        "pair",
        "stored",
    ];
    is_defined(call.parts().0)
        && part.iter().map(|it| it.subterms().len()).sum::<usize>() <= MOST_NODES
        && part
            .iter()
            .all(|it| calls_only_known(it) && !it.mentions(&reserved) && !it.mentions(&ASSIGNMENTS))
}

/// Each entry of `shapes/`, with the clauses of its file.
pub fn shapes() -> impl Iterator<Item = (&'static [Term], &'static Entry)> {
    let entries =
        |source: &'static Source| source.entries.iter().map(|entry| (&*source.clauses, entry));
    SHAPES.iter().flat_map(entries)
}

/// A loop with several kinds of round has far more near misses, and is picked more often.
static WEIGHTED_SHAPES: LazyLock<Vec<(&[Term], &Entry)>> = LazyLock::new(|| {
    let copies = |(clauses, entry): (&'static [Term], &'static Entry)| {
        let name = entry.call.parts().0;
        let is_round = |it: &&Term| it.defined_name() == name && it.body().mentions(&[name]);
        std::iter::repeat_n(
            (clauses, entry),
            clauses.iter().filter(is_round).count().pow(2).max(1),
        )
    };
    shapes().flat_map(copies).collect()
});

impl Mutator {
    /// An entry that suits the language, with the clauses of its file.
    pub(super) fn entry(&mut self) -> (&'static [Term], Entry) {
        loop {
            let (clauses, entry) = if self.chance(75) {
                self.pick(&WEIGHTED_SHAPES)
            } else {
                let (file, source) = &PROGRAMS[self.random.usize(..PROGRAMS.len())];
                let source = source.get_or_init(|| program(file));
                match self.random.choice(&source.entries) {
                    Some(entry) => (&*source.clauses, entry),
                    None => continue,
                }
            };
            let part = reachable(clauses, std::slice::from_ref(&entry.call));
            let assigns = part.iter().any(|clause| clause.mentions(&ASSIGNMENTS));
            let has_floats = part.iter().chain([&entry.call]).any(Term::has_floats);
            let has_state = assigns || entry.call.mentions(&["state"]);
            let suits = match self.language.assignments {
                Assignments::None => !assigns,
                Assignments::Dynamic => !assigns && (has_state || self.chance(30)),
                Assignments::Static => has_state || self.chance(30),
            };
            let is_portable = !part
                .iter()
                .any(|it| it.mentions(&["b_setval", "nb_setval"]));
            if suits
                && (is_portable || !self.language.is_portable)
                && (self.language.has_floats || !has_floats)
            {
                return (clauses, entry.clone());
            }
        }
    }
}
