% Calls that are not what the optimiser takes them for give the same answers.
% Reference: swipl

:- expects_dialect(swi).

scaled([], _, 0).
scaled([X|Xs], Factor, Sum) :- scaled(Xs, Factor, Rest), Sum is Rest + X * Factor.
by_formula(N, Sum) :- scaled([1, 2], N + 1, Sum).

depth(leaf, 0).
depth(node(Tree), N) :- depth(Tree, M), N is M + 1.
first_depth([Tree|_], N) :- depth(Tree, N), N >= 2, !.

shape(X, unbound) :- var(X), !.
shape([], empty).
shape([_|_], cell).

deep([f(g(A), [B])|Rest], A, B, Rest).

rules([], _).
rules([Rule|Rules], Value) :- call(Rule), rules(Rules, Value).

double(X, Y) :- Y is 2 * X.
named(Name, X, Y) :- Goal =.. [Name, X, Y], call(Goal).

sign_of(X, Sign, Size) :- ( X < 0 -> Sign = minus ; Sign = plus ), ( X == 0 -> Size = none ; Size is abs(X) ).

main :-
    forall(member(N, [3, 7 // 2, 0.5, 1 << 62]), ( by_formula(N, Sum), writeln(Sum) )),
    first_depth([Tree, _], Depth), writeln(Tree-Depth),
    maplist(shape, [_, [], [a]], Shapes), writeln(Shapes),
    forall(member(List, [_, [_], [f(_, _)], [f(g(1), [_|_])], [f(g(2), _)]]),
           ( deep(List, 1, b, []) -> writeln(List) ; writeln(no) )),
    rules([A is 1 + 2, A > 2, B = A, atom_length(ab, C)], _), writeln(A-B-C),
    forall(member(Name, [double, succ, =]), ( named(Name, 4, Y), writeln(Y) )),
    freeze(Sign, writeln(woken(Sign))), sign_of(-2, Sign, Size), writeln(Size).
