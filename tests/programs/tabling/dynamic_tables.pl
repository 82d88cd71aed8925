% Reference: swipl
:- expects_dialect(swi).

:- dynamic((path/2, twice/1, link/2)).
:- table(path/2).

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

edge(a, b).
edge(b, a).

twice(1).
twice(1).

count(Count) :- findall(X, twice(X), Xs), length(Xs, Count).

show(Goal) :- findall(Goal, Goal, All), msort(All, Sorted), print(Sorted), nl.

main :-
    show(path(a, _)),
    % So many reads earn a view, which the table must end.
    forall(between(1, 5000, _), count(2)),
    table(twice/1),
    show(count(_)),
    aggregate_all(count, clause(twice(_), true), Clauses),
    writeln(Clauses),
    assertz(twice(2)),
    show(count(_)),
    abolish_all_tables,
    show(count(_)),
    untable(twice/1),
    show(count(_)),
    assertz((link(X, Y) :- link(Y, X))),
    assertz(link(p, q)),
    table(link/2),
    show(link(_, _)).
