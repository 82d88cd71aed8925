% Reference: swipl
% copy_term/4 takes time in proportion to the term, however long, shared or cyclic that is.
:- expects_dialect(swi).

doubled(0, Term, Term) :- !.
doubled(Times, Inner, Term) :- Fewer is Times - 1, doubled(Fewer, d(Inner, Inner), Term).

innermost(Term, Leaf) :- nonvar(Term), Term = d(_, Inner), !, innermost(Inner, Leaf).
innermost(Leaf, Leaf).

case(root, ( copy_term([X], X, [Y], Copy), Copy == Y, Y \== X )).
case(absent, ( copy_term([_], f(Z, 1.5, "s"), _, Copy), Copy == f(Z, 1.5, "s") )).
case(mixed, ( copy_term(X-W, f(X, g(Z), [W, Z|X], e()), Y-V, Copy), Copy == f(Y, g(Z), [V, Z|Y], e()), Y \== V )).
case(long, ( length(List, 200000), last(List, X), copy_term([X], List, [Y], Copy), last(Copy, End), End == Y,
             List = [First|_], Copy = [Same|_], Same == First )).
case(shared, ( doubled(100, X, Term), copy_term([X], Term, [Y], Copy), innermost(Copy, Leaf), Leaf == Y )).
case(cyclic, ( Term = f(X, Z, Term), copy_term([X], Term, [Y], f(A, B, f(C, _, _))), [A, B, C] == [Y, Z, Y] )).
case(attributes, ( freeze(X, fail), copy_term([X], f(X), [Y], _), \+ Y = 1, copy_term_nat([X], f(X), [1], _) )).

main :-
    forall(case(Name, Goal), ( ( Goal -> Result = holds ; Result = fails ), writeln(Name-Result) )).
