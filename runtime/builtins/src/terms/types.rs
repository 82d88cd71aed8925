//! Type tests (ISO 8.3).

use ferrolog_core::walks::Walks;
use ferrolog_machine::{Machine, Outcome, Tag, Term, View, succeed_if};

builtins! {
    /// Term is an unbound variable.
    pure "var" => var(term) [Protected, Safe];
    /// Term is not an unbound variable.
    pure "nonvar" => nonvar(term) [Protected, Safe];
    /// Term is an atom. In the swi dialect, `[]` is not.
    pure "atom" => atom(term) [Protected, Safe];
    /// Term is an integer, a ratio or a float.
    pure "number" => number(term) [Protected, Safe];
    /// Term is an integer.
    pure "integer" => integer(term) [Protected, Safe];
    /// Term is an integer or a ratio.
    pure "rational" => rational(term) [Safe];
    /// Term is a float.
    pure "float" => float(term) [Protected, Safe];
    /// Term is a string.
    pure "string" => string(term) [Safe];
    /// Term is neither a variable nor a compound term.
    pure "atomic" => atomic(term) [Protected, Safe];
    /// Term is a compound term.
    pure "compound" => compound(term) [Protected, Safe];
    /// Term is an atom or a compound term.
    pure "callable" => callable(term) [Protected, Safe];
    /// Term is a proper list.
    pure "is_list" => is_list(term) [BindsNothing, Safe];
    /// Term is a proper list.
    pure "list" => list(term) [Safe];
    /// Term is a variable, or a list that ends in one.
    pure "partial_list" => partial_list(term) [Safe];
    /// Term is a proper list or a partial list.
    pure "list_or_partial_list" => list_or_partial_list(term) [Safe];
    /// Term holds no unbound variable.
    pure "ground" => ground(term) [Protected, BindsNothing, Safe];
    /// Term is finite.
    pure "acyclic_term" => acyclic_term(term) [Protected, Safe];
    /// Term contains itself, or contains a term that does.
    pure "cyclic_term" => cyclic_term(term) [Safe];
}

use self::is_list as list;

fn var(_: &mut Machine, term: Term) -> Outcome {
    succeed_if(term.is_var())
}

fn nonvar(_: &mut Machine, term: Term) -> Outcome {
    succeed_if(!term.is_var())
}

fn atom(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(
        term.has_tag(Tag::Atom)
            && !(term == Term::NIL && machine.program.dialect.choices().nil_is_reserved),
    )
}

fn number(machine: &mut Machine, term: Term) -> Outcome {
    float(machine, term).or_else(|_| rational(machine, term))
}

fn rational(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(matches!(
        machine.heap.view(term),
        View::Int(_) | View::BigInt | View::Ratio
    ))
}

fn integer(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(term.is_int() || machine.heap.view(term) == View::BigInt)
}

fn float(_: &mut Machine, term: Term) -> Outcome {
    succeed_if(term.has_tag(Tag::Float))
}

fn string(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(machine.heap.view(term) == View::String)
}

fn atomic(_: &mut Machine, term: Term) -> Outcome {
    succeed_if(!term.is_var() && !term.is_compound())
}

fn compound(_: &mut Machine, term: Term) -> Outcome {
    succeed_if(term.is_compound())
}

fn callable(machine: &mut Machine, term: Term) -> Outcome {
    compound(machine, term).or_else(|_| atom(machine, term))
}

fn is_list(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(machine.heap.skip_list(term).1 == Term::NIL)
}

fn partial_list(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(machine.heap.skip_list(term).1.is_var())
}

fn list_or_partial_list(machine: &mut Machine, term: Term) -> Outcome {
    let (_, end) = machine.heap.skip_list(term);
    succeed_if(end.is_var() || end == Term::NIL)
}

fn ground(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(machine.heap.is_ground(term))
}

fn acyclic_term(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(!is_cyclic(machine, term)?)
}

fn cyclic_term(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(is_cyclic(machine, term)?)
}

fn is_cyclic(machine: &mut Machine, term: Term) -> Outcome<bool> {
    let found = machine.heap.is_cyclic(term);
    found.ok_or_else(|| machine.out_of_memory())
}
