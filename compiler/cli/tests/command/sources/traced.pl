size(X, Size) :-
    member(X, [1, 2, 3]),
    ( X > 1 -> Size = big ; Size = small ),
    \+ edge(Size, _),
    !.
size(X, none) :- X > 0.

edge(a, b).
edge(small, c).

join([], List, List).
join([X|Xs], List, [X|Ys]) :- join(Xs, List, Ys).

:- table(path/2).
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

halfway(X) :- edge(a, Y), trace, edge(X, Y), edge(X, _).
