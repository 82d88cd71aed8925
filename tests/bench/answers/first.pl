% Loaded with prolog_src/hexagon.pl: the time to the first answer.
% It needs plain gplc: --fast-math has no max/2.

main :-
    hexagon(Cells), !,
    write(Cells), nl.
