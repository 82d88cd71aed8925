% Closures: known and unknown, in this module and in others.

:- mode(map(+step, +numbers, -numbers)).
map(_, [], []).
map(Step, [X|Xs], [Y|Ys]) :- call(Step, X, Y), map(Step, Xs, Ys).

:- mode(shifted(+number, +numbers, -numbers)).
shifted(N, Xs, Zs) :- map(add(N), Xs, Ys), maplist(near, Ys, Zs).

:- mode(far(+number, +numbers, -numbers)).
far(N, Xs, Zs) :- each(add(N), Xs, Ys), each(twice(near), Ys, Zs).

:- mode(back(+numbers, -numbers)).
back(Xs, Ys) :- hidden_step(Step), map(Step, Xs, Ys).

:- mode(chosen(+number, +number, -number)).
chosen(N, X, Y) :- step(N, Step), call(Step, X, Y).
step(0, near).
step(1, add(2)).
step(2, pair).
step(N, add(N)) :- N > 2.

:- mode(folded(+numbers, +number, -number)).
folded(Xs, N, Sum) :- foldl([X, A, B]>>(B is A + X * N), Xs, 0, Sum).

:- mode(iterate(+count, +step, +number, -number)).
iterate(0, _, X, X) :- !.
iterate(N, Step, X, Z) :- call(Step, X, Y), M is N - 1, iterate(M, Step, Y, Z).

add(N, X, Y) :- Y is X + N.
near(X, X).
near(X, Y) :- X > 1, Y is X - 1.
