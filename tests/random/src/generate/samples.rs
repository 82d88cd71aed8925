//! Finds how a program calls its predicates, by running the start of it.

use ferrolog_compiler::Dialect;
use ferrolog_machine::probes::{self, Plan};
use ferrolog_random_host::solve;

use crate::term;
use crate::term::{Term, read_all};

const MOST_STEPS: u64 = 200_000;

/// Keeps the first, second, fourth and so on of a predicate's calls, if they are small.
const SAMPLER: &str = "
    :- dynamic('$sampled'/1).
    '$sample'(Goal) :-
        functor(Goal, Name, _), flag(Name, N, N + 1), N /\\ (N - 1) =:= 0,
        '$fits'([Goal], 50), assertz('$sampled'(Goal)), fail.
    '$fits'([], _).
    '$fits'([Term|Terms], Room) :-
        Room > 0, Less is Room - 1,
        ( compound(Term) -> Term =.. [_|Parts], append(Parts, Terms, Rest) ; Rest = Terms ),
        '$fits'(Rest, Less).
";

/// Calls that `main/0` makes, in the form of [`Entry`](super::sources::Entry).
pub fn calls(directives: &[Term], clauses: &[Term]) -> Vec<Term> {
    let dynamic: Vec<&Term> = directives
        .iter()
        .filter(|it| it.mentions(&["dynamic"]))
        .collect();
    let mut text: String = dynamic.iter().map(|it| format!("{it:#}.\n")).collect();
    let mut previous = ("", 0);
    for clause in clauses {
        let (name, arguments) = clause.head().parts();
        let is_static = !dynamic.iter().any(|it| it.mentions(&[name])) && name != "-->";
        if is_static && previous != (name, arguments.len()) && !arguments.is_empty() {
            let head = Term::new(
                name,
                (0..arguments.len()).map(|it| term!("A{it}")).collect(),
            );
            text += &format!("{head} :- '$sample'({head}).\n");
        }
        previous = (name, arguments.len());
        text += &format!("{clause:#}.\n");
    }
    let Ok(loaded) =
        ferrolog_loader::load_texts(&[("sampled.pl", &(text + SAMPLER))], Dialect::Gnu)
    else {
        return Vec::new();
    };
    let mut machine = ferrolog_loader::new_machine(loaded.into_interpreted());
    ferrolog_loader::start(&mut machine);
    probes::follow(Plan {
        most_steps: Some(MOST_STEPS),
        ..Plan::NORMAL
    });
    solve(&mut machine, "open_null_stream(S), set_output(S), main");
    probes::follow(Plan::NORMAL);
    let file = tempfile::NamedTempFile::new().expect("a file for samples");
    let path = Term::atom(&file.path().to_string_lossy());
    let save = "forall('$sampled'(G), (write_canonical(S, G), write(S, ' .\\n')))";
    solve(
        &mut machine,
        &format!("open({path}, write, S), {save}, close(S)"),
    );
    let samples = read_all(&std::fs::read_to_string(&file).expect("the samples"));
    let argument = |value: &Term| match value {
        Term::Variable(_) => term!("-anything"),
        _ => Term::new("=", vec![value.clone()]),
    };
    let call = |goal: &Term| {
        Term::new(
            goal.parts().0,
            goal.parts().1.iter().map(argument).collect(),
        )
    };
    samples.iter().map(call).collect()
}
