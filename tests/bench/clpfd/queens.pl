% 30 queens with library(clpfd): the first 1,000 placements, choosing the most pressed queen first.

:- use_module(library(clpfd)).

queens(Count, Rows) :-
    length(Rows, Count),
    Rows ins 1..Count,
    safe(Rows),
    labeling([ff], Rows).

safe([]).
safe([Row|Rows]) :-
    no_attack(Rows, Row, 1),
    safe(Rows).

no_attack([], _, _).
no_attack([Other|Others], Row, Distance) :-
    Row #\= Other,
    abs(Row - Other) #\= Distance,
    Next #= Distance + 1,
    no_attack(Others, Row, Next).

main :-
    findall(Rows, limit(1000, queens(30, Rows)), Placements),
    Placements = [First|_],
    last(Placements, Last),
    write(First), nl,
    write(Last), nl.
