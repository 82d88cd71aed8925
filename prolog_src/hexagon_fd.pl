% The magic hexagon with finite-domain constraints: say what a solution is, and let the solver search.
%
%         A B C
%        D E F G
%       H I J K L
%        M N O P
%         Q R S

% hexagon(-Cells): Cells is a magic hexagon, in reading order.
hexagon(Cells) :-
    Cells = [A,B,C, D,E,F,G, H,I,J,K,L, M,N,O,P, Q,R,S],
    fd_domain(Cells, 1, 19),
    fd_all_different(Cells),
    lines([[A,B,C], [D,E,F,G], [H,I,J,K,L], [M,N,O,P], [Q,R,S]]),
    lines([[A,D,H], [B,E,I,M], [C,F,J,N,Q], [G,K,O,R], [L,P,S]]),
    lines([[C,G,L], [B,F,K,P], [A,E,J,O,S], [D,I,N,R], [H,M,Q]]),
    % This follows from the lines, but only from nine of them at once, which the solver cannot see.
    A + C + H + L + Q + S + J #= 76,
    % Two corners decide the cell between them, so corners are the cheapest cells to guess.
    fd_labeling([A, C, L, S, Q, H]),
    fd_labeling(Cells).

% lines(+Lines): each line adds up to 38.
lines([]).
lines([Line|Lines]) :-
    total(Line, Total),
    Total #= 38,
    lines(Lines).

total([], 0).
total([Cell|Cells], Cell + Rest) :-
    total(Cells, Rest).
