% Loaded with prolog_src/hexagon.pl: the time to all twelve answers.
% It needs plain gplc: --fast-math has no max/2.

main :-
    forall(hexagon(Cells), ( write(Cells), nl )).
