% f() is neither the atom f nor a term with an argument.
% Reference: swipl
:- expects_dialect(swi).
:- dynamic flag_set/0.

shape(f, atom).
shape(f(), empty).
shape(f(_), unary).

arity(Term, Arity) :- functor(Term, _, Arity).
first(Term, First) :- arg(1, Term, First).
parts(Term, Parts) :- Term =.. Parts.

greeting() --> [hello].

try(Goal) :- catch(( Goal -> writeln(yes) ; writeln(no) ), error(Formal, _), ( print(Formal), nl )).

main :-
    forall(member(T, [f, f(), f(f)]), ( findall(S, shape(T, S), Shapes), print(T-Shapes), nl )),
    forall(member(T, [f(a), f()]), ( try(arity(T, _)), try(first(T, _)), try(parts(T, _)), try(arg(_, T, _)) )),
    try(phrase(greeting, [hello])),
    assertz(flag_set()), try(flag_set), try(flag_set()), call(writeln(), called),
    compound_name_arguments(Made, 'a b', []), print([Made, - Made, 1 - (-())]), nl.
