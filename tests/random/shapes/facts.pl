% Joins over tables. fact/1, pair/2 and the dynamic stored/1 get random rows.

:- mode(linked(+number, -number)).
:- mode(linked(-number, +number)).
linked(X, Z) :- pair(X, Y), pair(Y, Z).

:- mode(path(+count, +number, -numbers)).
path(_, X, [X]).
path(N, X, [X|Xs]) :- N > 0, M is N - 1, pair(X, Y), path(M, Y, Xs).

:- mode(others(+number, -number, -number)).
others(Busy, X, Y) :- fact(X), X \== Busy, fact(Y), Y \== X.

:- mode(known(+number, -number)).
known(Least, X) :- stored(X), X >= Least, \+ fact(X).

:- mode(both(-number, -number)).
both(X, Y) :- stored(X), stored(Y), X < Y.

:- mode(images(+number, -numbers)).
images(X, Ys) :- findall(Y, ( pair(X, Y) ; stored(Y) ), Ys).

:- mode(weight(+numbers, -number)).
weight(Xs, Sum) :- aggregate_all(sum(X * Y + X + Y * 2 + X * X - 1), ( member(X, Xs), pair(X, Y) ), Sum).

:- mode(groups(-number, -numbers)).
groups(X, Ys) :- setof(Y, pair(X, Y), Ys).

:- mode(all_known(+numbers)).
all_known(Xs) :- forall(member(X, Xs), ( fact(X) ; stored(X) )).

:- mode(remember(+numbers, -number)).
remember(Xs, X) :- stored(X), member(Y, Xs), ( retract(stored(Y)) -> true ; assertz(stored(Y)) ).
