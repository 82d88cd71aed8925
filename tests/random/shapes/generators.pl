% Generators like select/3, and the searches that are built from them.

:- mode(pick(-number, +numbers, -numbers)).
:- mode(pick(+number, +numbers, -numbers)).
:- mode(pick(+atom, +atoms, -atoms)).
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

:- mode(pick_above(+numbers, +number, -number, -numbers)).
pick_above([X|Xs], Least, X, Xs) :- X > Least.
pick_above([Y|Ys], Least, X, [Y|Zs]) :- pick_above(Ys, Least, X, Zs).

:- mode(replace(+number, +numbers, +number, -numbers)).
replace(X, [X|Xs], New, [New|Xs]).
replace(X, [Y|Ys], New, [Y|Zs]) :- replace(X, Ys, New, Zs).

:- mode(drop_every(+count, +count, +numbers, -numbers)).
drop_every(0, _, [_|Xs], Xs).
drop_every(N, Gap, [X|Xs], [X|Ys]) :- ( N > 0 -> M is N - 1 ; M = Gap ), drop_every(M, Gap, Xs, Ys).

:- mode(split(-numbers, -numbers, +numbers)).
:- mode(split(+numbers, +numbers, -numbers)).
split([], Ys, Ys).
split([X|Xs], Ys, [X|Zs]) :- split(Xs, Ys, Zs).

:- mode(some(+numbers, -numbers)).
some([], []).
some([X|Xs], [X|Ys]) :- some(Xs, Ys).
some([X|Xs], Ys) :- some(Xs, Ys).

:- mode(sum_to(+numbers, +number, -number, -numbers)).
sum_to(Xs, Sum, X, Zs) :- pick(X, Xs, Ys), Y is Sum - X, pick(Y, Ys, Zs).

:- mode(triple(+numbers, +number, -number)).
triple(Xs, Sum, Z) :- select(X, Xs, Ys), Y is Sum - X, select(Y, Ys, Zs), Z is Y + 1, within(Z, Zs).
within(X, [X|_]).
within(X, [Y|Ys]) :- within(X, Ys).

:- mode(swapped(+numbers, +number, +number, -numbers)).
swapped(Xs, New, Sought, Zs) :- replace(X, Xs, New, Ys), pick(Sought, Ys, Zs).

:- mode(tour(+numbers, +number, +state, -numbers)).
tour([], _, _, []).
tour(Xs, Sum0, State, [X|Zs]) :-
    pick(X, Xs, Ys), Sum is Sum0 + X, State = state(Bound, _), Sum < Bound + 9, tour(Ys, Sum, State, Zs).

:- mode(upto(+count, +count, -number)).
upto(Low, High, Low) :- Low =< High.
upto(Low, High, X) :- Low < High, Next is Low + 1, upto(Next, High, X).

:- mode(from(+number, -number)).
from(Low, X) :- between(Low, inf, X).

:- mode(grid(+number, -number, -number)).
grid(Size, X, Y) :- between(1, Size, X), between(X, 3, Y), X + Y > 2.

:- mode(leaf(+tree, -number)).
leaf(node(Left, _, _), X) :- leaf(Left, X).
leaf(node(_, X, _), X).
leaf(node(_, _, Right), X) :- leaf(Right, X).

:- mode(letters(+atom, -atoms)).
letters(Atom, Letters) :- findall(Letter, sub_atom(Atom, _, 1, _, Letter), Letters).

:- mode(lacks(+atom, +atom)).
lacks(Atom, Part) :- \+ sub_atom(Atom, _, _, _, Part).

:- mode(halves(+atom, -atom, -atom)).
halves(Atom, Left, Right) :- atom_concat(Left, Right, Atom), Left @>= Right, !.
