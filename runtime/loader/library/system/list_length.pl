% The length of a list, in every mode.

:- module(list_length, [length/2]).

%! length(?List, ?Length)
%  List has Length elements. With both unbound, gives ever longer lists.
length(List, Length) :-
    (   nonvar(Length)
    ->  '$fixed_length'(List, Length)
    ;   '$count_cells'(List, Count, Tail),
        (   Tail == []
        ->  Length = Count
        ;   '$open_length'(List, Length),
            lengthen(Tail, Count, Length)
        )
    ).

lengthen([], Length, Length).
lengthen([_|Tail], Count, Length) :-
    Next is Count + 1,
    lengthen(Tail, Next, Length).
