% Solves sudokus by backtracking over a board of unbound variables, with no constraint solver.
% Stresses partly bound structures, ==/2 on variables and deep backtracking.

puzzle([[5,3,_, _,7,_, _,_,_], [6,_,_, 1,9,5, _,_,_], [_,9,8, _,_,_, _,6,_],
        [8,_,_, _,6,_, _,_,3], [4,_,_, 8,_,3, _,_,1], [7,_,_, _,2,_, _,_,6],
        [_,6,_, _,_,_, 2,8,_], [_,_,_, 4,1,9, _,_,5], [_,_,_, _,8,_, _,7,9]]).
puzzle([[8,_,_, _,_,_, _,_,_], [_,_,3, 6,_,_, _,_,_], [_,7,_, _,9,_, 2,_,_],
        [_,5,_, _,_,7, _,_,_], [_,_,_, _,4,5, 7,_,_], [_,_,_, 1,_,_, _,3,_],
        [_,_,1, _,_,_, _,6,8], [_,_,8, 5,_,_, _,1,_], [_,9,_, _,_,_, 4,_,_]]).
puzzle([[1,_,_, _,_,7, _,9,_], [_,3,_, _,2,_, _,_,8], [_,_,9, 6,_,_, 5,_,_],
        [_,_,5, 3,_,_, 9,_,_], [_,1,_, _,8,_, _,_,2], [6,_,_, _,_,4, _,_,_],
        [3,_,_, _,_,_, _,1,_], [_,4,_, _,_,_, _,_,7], [_,_,7, _,_,_, 3,_,_]]).

columns([[]|_], []) :- !.
columns(Rows, [Column|Columns]) :-
    heads_tails(Rows, Column, Rests),
    columns(Rests, Columns).

heads_tails([], [], []).
heads_tails([[H|T]|Rows], [H|Hs], [T|Ts]) :-
    heads_tails(Rows, Hs, Ts).

boxes([], []).
boxes([R1,R2,R3|Rows], Boxes) :-
    band(R1, R2, R3, Band),
    boxes(Rows, Rest),
    append(Band, Rest, Boxes).

band([], [], [], []).
band([A,B,C|R1], [D,E,F|R2], [G,H,I|R3], [[A,B,C,D,E,F,G,H,I]|Boxes]) :-
    band(R1, R2, R3, Boxes).

% Each empty cell, with the row, column and box that it lies in.
empty_cells([], _, []).
empty_cells([Cell|Cells], Units, Empty) :-
    (   var(Cell)
    ->  units_of(Units, Cell, Own),
        Empty = [cell(Cell, Own)|Rest]
    ;   Empty = Rest
    ),
    empty_cells(Cells, Units, Rest).

units_of([], _, []).
units_of([Unit|Units], Cell, [Unit|Own]) :-
    occurs(Cell, Unit), !,
    units_of(Units, Cell, Own).
units_of([_|Units], Cell, Own) :-
    units_of(Units, Cell, Own).

occurs(X, [Y|_]) :- X == Y, !.
occurs(X, [_|Ys]) :- occurs(X, Ys).

fill([]).
fill([cell(Cell, Units)|Cells]) :-
    member(Digit, [1,2,3,4,5,6,7,8,9]),
    \+ ( member(Unit, Units), occurs(Digit, Unit) ),
    Cell = Digit,
    fill(Cells).

concatenate([], []).
concatenate([List|Lists], All) :-
    concatenate(Lists, Rest),
    append(List, Rest, All).

sudoku(Rows) :-
    columns(Rows, Columns),
    boxes(Rows, Boxes),
    concatenate([Rows, Columns, Boxes], Units),
    concatenate(Rows, Cells),
    empty_cells(Cells, Units, Empty),
    fill(Empty).

main :-
    forall(puzzle(Rows),
           ( once(sudoku(Rows)),
             last(Rows, Last),
             write(Last), nl
           )).
