% Grid code in two styles: the game of life on lists read with nth1/3, and an edit-distance
% table made with functor/3 and filled through arg/3.
% Stresses index arithmetic, library list access and structures used as arrays.

cell(Board, Size, Row, Column, Value) :-
    R is (Row - 1) mod Size + 1,
    C is (Column - 1) mod Size + 1,
    nth1(R, Board, Cells),
    nth1(C, Cells, Value).

neighbours(Board, Size, Row, Column, Count) :-
    findall(Value,
            ( member(DR, [-1,0,1]), member(DC, [-1,0,1]),
              DR-DC \= 0-0,
              R is Row + DR, C is Column + DC,
              cell(Board, Size, R, C, Value)
            ),
            Values),
    sum_list(Values, Count).

fate(1, 2, 1) :- !.
fate(_, 3, 1) :- !.
fate(_, _, 0).

next_rows([], _, _, _, []).
next_rows([Cells|Rows], Row, Board, Size, [New|News]) :-
    next_cells(Cells, Row, 1, Board, Size, New),
    Row1 is Row + 1,
    next_rows(Rows, Row1, Board, Size, News).

next_cells([], _, _, _, _, []).
next_cells([Cell|Cells], Row, Column, Board, Size, [New|News]) :-
    neighbours(Board, Size, Row, Column, Count),
    fate(Cell, Count, New),
    Column1 is Column + 1,
    next_cells(Cells, Row, Column1, Board, Size, News).

generations(0, Board, Board) :- !.
generations(N, Board0, Board) :-
    length(Board0, Size),
    next_rows(Board0, 1, Board0, Size, Board1),
    N1 is N - 1,
    generations(N1, Board1, Board).

population(Seed, Alive) :-
    findall(Cells,
            ( between(1, 16, R),
              findall(V, ( between(1, 16, C), V is (R * R * C + C * C * Seed + R) mod 7 mod 2 ), Cells)
            ),
            Start),
    generations(20, Start, Board),
    maplist(sum_list, Board, Sums),
    sum_list(Sums, Alive).

entry(Table, I, J, Value) :-
    arg(I, Table, Row),
    arg(J, Row, Value).

fill_rows(I, Size, _, _, _) :- I > Size, !.
fill_rows(I, Size, A, B, Table) :-
    functor(Row, row, Size),
    arg(I, Table, Row),
    fill_row(1, I, Size, A, B, Table),
    I1 is I + 1,
    fill_rows(I1, Size, A, B, Table).

fill_row(J, _, Size, _, _, _) :- J > Size, !.
fill_row(J, I, Size, A, B, Table) :-
    cost(I, J, A, B, Table, Cost),
    entry(Table, I, J, Cost),
    J1 is J + 1,
    fill_row(J1, I, Size, A, B, Table).

cost(1, J, _, _, _, Cost) :- !, Cost is J - 1.
cost(I, 1, _, _, _, Cost) :- !, Cost is I - 1.
cost(I, J, A, B, Table, Cost) :-
    I0 is I - 1, J0 is J - 1,
    arg(I0, A, X), arg(J0, B, Y),
    entry(Table, I0, J, Above),
    entry(Table, I, J0, Left),
    entry(Table, I0, J0, Diagonal),
    (   X == Y -> Change = 0 ; Change = 1 ),
    min_list([Above, Left], Nearest),
    (   Nearest + 1 < Diagonal + Change -> Cost is Nearest + 1 ; Cost is Diagonal + Change ).

sequence(Seed, Length, Sequence) :-
    findall(X, ( between(1, Length, I), X is (I * I * Seed + I) mod 101 mod 4 ), Xs),
    Sequence =.. [sequence|Xs].

distance(Seed, Distance) :-
    Other is Seed + 37,
    sequence(Seed, 120, A),
    sequence(Other, 120, B),
    functor(Table, table, 121),
    fill_rows(1, 121, A, B, Table),
    entry(Table, 121, 121, Distance).

main :-
    findall(Alive, ( between(1, 12, Seed), population(Seed, Alive) ), Populations),
    write(Populations), nl,
    findall(Distance, ( between(1, 80, Seed), distance(Seed, Distance) ), Distances),
    sum_list(Distances, Total),
    write(distance(Total)), nl.
