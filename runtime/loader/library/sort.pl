% Sorting by a predicate.

:- module(sort, [predsort/3]).

:- meta_predicate predsort(3, +, -).

%! predsort(:Compare, +List, -Sorted)
%  Sorts List by call(Compare, Order, X, Y), keeping one of the elements that compare as `=`.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    (   Length =:= 0
    ->  Sorted = []
    ;   sort_front(Length, Compare, List, _, Merged)
    ->  Sorted = Merged
    ).

sort_front(Length, Compare, List, Rest, Sorted) :-
    (   Length =:= 1
    ->  List = [X|Rest],
        Sorted = [X]
    ;   Half is Length // 2,
        OtherHalf is Length - Half,
        sort_front(Half, Compare, List, Middle, Left),
        sort_front(OtherHalf, Compare, Middle, Rest, Right),
        merge_by(Left, Right, Compare, Sorted)
    ).

merge_by([], Right, _, Right).
merge_by([X|Xs], Right, Compare, Merged) :-
    (   Right = [Y|Ys]
    ->  call(Compare, Order, X, Y),
        merge_step(Order, X, Xs, Y, Ys, Compare, Merged)
    ;   Merged = [X|Xs]
    ).

merge_step(<, X, Xs, Y, Ys, Compare, [X|Merged]) :-
    merge_by(Xs, [Y|Ys], Compare, Merged).
merge_step(=, X, Xs, _, Ys, Compare, [X|Merged]) :-
    merge_by(Xs, Ys, Compare, Merged).
merge_step(>, X, Xs, Y, Ys, Compare, [Y|Merged]) :-
    merge_by([X|Xs], Ys, Compare, Merged).
