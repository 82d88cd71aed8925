% Loaded with prolog_src/hexagon.pl: the whole search, repeated so that start-up does not count.
% It needs plain gplc: --fast-math has no max/2.

main :-
    findall(Cells, ( between(1, 100, _), hexagon(Cells) ), Found),
    length(Found, Count),
    write(Count), write(' answers'), nl.
