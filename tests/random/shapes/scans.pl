% Searches along a list. A variable whose name ends in s is a list.

:- mode(within(+number, +numbers)).
:- mode(within(+atom, +atoms)).
:- mode(within(-number, +numbers)).
within(X, [X|_]).
within(X, [Y|Ys]) :- within(X, Ys).

:- mode(holds(+numbers, +number)).
holds([Y|_], X) :- X == Y, !.
holds([Y|Ys], X) :- holds(Ys, X).

:- mode(after(+number, +numbers, -numbers)).
:- mode(after(+atom, +atoms, -atoms)).
after(X, [X|Ys], Ys).
after(X, [Y|Ys], Zs) :- after(X, Ys, Zs).

:- mode(after_or_end(+number, +numbers, -numbers)).
after_or_end(_, [], [end]).
after_or_end(X, [X|Ys], Ys) :- !.
after_or_end(X, [Y|Ys], Zs) :- after_or_end(X, Ys, Zs).

:- mode(lookup(+number, +pairs, -number)).
lookup(Key, [Key-Value|_], Value).
lookup(Key, [Pair|Pairs], Value) :- lookup(Key, Pairs, Value).

:- mode(position(+number, +numbers, +count, -number)).
position(X, [X|_], N, N).
position(X, [Y|Ys], N0, N) :- N1 is N0 + 1, position(X, Ys, N1, N).

:- mode(neighbours(+number, +numbers, -number)).
neighbours(X, [X, Y|_], Y).
neighbours(X, [Z|Zs], Y) :- neighbours(X, Zs, Y).

:- mode(absent(+number, +numbers)).
absent(_, []).
absent(X, [Y|Ys]) :- X \== Y, absent(X, Ys).

:- mode(final(+numbers, -number)).
final([X], X).
final([Y|Ys], X) :- final(Ys, X).

:- mode(common(+numbers, +numbers, -number)).
common(Xs, Ys, X) :- within(X, Xs), within(X, Ys).
