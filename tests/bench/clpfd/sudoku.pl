% Sudoku with library(clpfd): hard puzzles, each shown to have one solution.

:- use_module(library(clpfd)).

sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    bands(Rows),
    labeling([ff], Cells).

bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    boxes(Top, Middle, Bottom),
    bands(Rows).

boxes([], [], []).
boxes([A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]) :-
    all_distinct([A,B,C,D,E,F,G,H,I]),
    boxes(Top, Middle, Bottom).

puzzle(['8........', '..36.....', '.7..9.2..', '.5...7...', '....457..', '...1...3.',
        '..1....68', '..85...1.', '.9....4..']).
puzzle(['1....7.9.', '.3..2...8', '..96..5..', '..53..9..', '.1..8...2', '6....4...',
        '3......1.', '.4......7', '..7...3..']).
puzzle(['.......1.', '4........', '.2.......', '....5.4.7', '..8...3..', '..1.9....',
        '3..4..2..', '.5.1.....', '...8.6...']).

row(Text, Row) :-
    atom_chars(Text, Characters),
    maplist(cell, Characters, Row).

cell(Character, Cell) :-
    (   Character == '.' -> true ; atom_number(Character, Cell) ).

main :-
    forall(( puzzle(Texts), maplist(row, Texts, Rows), sudoku(Rows) ),
           ( write(Rows), nl )).
