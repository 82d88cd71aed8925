% A head is matched once, although the goal that it wakes has several answers, or changes the term.
% Reference: swipl

:- expects_dialect(swi).

changed_later(X, Row) :- Row = g(state(1), state(3)), arg(2, Row, State), nb_setarg(1, State, X).
seen(state(Old), Seen) :- Old > 0, Seen = Old.
twice(X, X, Y) :- nonvar(Y), X = state(_), nb_setarg(1, X, Y).

case(( freeze(Row, member(X, [2, 5])), changed_later(X, Row), writeln(Row) )).
case(( freeze(N, ( N = 1, setarg(1, S, none) )), S = state(N, _), matched(S), writeln(matched) )).
case(( freeze(S, ( arg(1, S, 1), true )), seen(S, Seen), writeln(Seen) )).
case(( freeze(V, member(Y, [7, 8])), twice(state(V), state(1), Y), writeln(Y) )).

matched(state(1, X)) :- var(X).

main :- forall(case(Goal), forall(Goal, true)).
