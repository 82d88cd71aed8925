bill([], 0).
bill([Item|Items], Sum) :-
    cost(Item, Cost),
    bill(Items, Rest),
    Sum is Cost + Rest.

cost(_-Count, Cost) :-
    Cost is Count * 3.

after_collecting(List) :-
    garbage_collect,
    atom_length(List, _).

second(X, Y) :-
    (   X > 0
    ->  Y > 0
    ;   true
    ).

misspelt(X) :-
    X < 2 -> true ; catch(lenght([], _), other, true).

larger(X, Y, X) :- X >= Y, !.
larger(_, Y, Y).

count_down(0) :- !, atom_length(_, _).
count_down(N) :- M is N - 1, count_down(M).

nest(X) :- nest(f(X)).
