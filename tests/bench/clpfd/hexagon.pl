% The magic hexagon with library(clpfd): all twelve solutions.

:- use_module(library(clpfd)).

hexagon(Cells) :-
    Cells = [A,B,C, D,E,F,G, H,I,J,K,L, M,N,O,P, Q,R,S],
    Cells ins 1..19,
    all_different(Cells),
    maplist(line, [[A,B,C], [D,E,F,G], [H,I,J,K,L], [M,N,O,P], [Q,R,S],
                   [A,D,H], [B,E,I,M], [C,F,J,N,Q], [G,K,O,R], [L,P,S],
                   [C,G,L], [B,F,K,P], [A,E,J,O,S], [D,I,N,R], [H,M,Q]]),
    labeling([ff], Cells).

line(Cells) :-
    sum(Cells, #=, 38).

main :-
    findall(Cells, hexagon(Cells), Found),
    msort(Found, Solutions),
    forall(member(Solution, Solutions), ( write(Solution), nl )).
