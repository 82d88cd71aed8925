% The magic hexagon: place 1 to 19 so that each of the 15 straight lines adds up to 38.
%
%         A B C
%        D E F G
%       H I J K L
%        M N O P
%         Q R S
%
% Three things keep the search small:
%
%   - Only seven cells are chosen: the six corners and E. The sums force the other twelve.
%   - The numbers still free are the bits of one integer, so taking one needs no list.
%   - Turning or flipping an answer gives another. So the search covers one position of the board,
%     and each answer that it finds is then given in all twelve.

% hexagon(-Cells): Cells is a magic hexagon, in reading order.
hexagon(Cells) :-
    upright_hexagon(Upright),
    flip_or_not(Upright, Face),
    turned(0, Face, Cells).

% A magic hexagon in the position where A is the least corner and C is less than H.
upright_hexagon([A,B,C, D,E,F,G, H,I,J,K,L, M,N,O,P, Q,R,S]) :-
    All is (1 << 20) - 2,
    choose(1, A, All, Free1),
    % The outer ring, in both directions from A.
    side(A, A, B, C, Free1, Free2),
    side(C, A, D, H, Free2, Free3),
    side(A, C, G, L, Free3, Free4),
    side(A, H, M, Q, Free4, Free5),
    side(A, L, P, S, Free5, Free6),
    R is 38 - Q - S, take(R, Free6, Free7),
    % The six sides and the three long diagonals hold each corner and the centre three times, and
    % every other cell once. As all the cells add up to 190, 9 * 38 = 190 + 2 * (corners + J).
    J is 76 - A - C - H - L - Q - S, take(J, Free7, Free8),
    % The inner ring.
    choose(1, E, Free8, Free9),
    F is 38 - D - E - G, take(F, Free9, Free10),
    K is 38 - B - F - P, take(K, Free10, Free11),
    O is 38 - G - K - R, take(O, Free11, Free12),
    N is 38 - M - O - P, take(N, Free12, Free13),
    I is 38 - D - N - R, take(I, Free13, _),
    B + E + I + M =:= 38,
    A + E + J + O + S =:= 38,
    C + F + J + N + Q =:= 38,
    H + I + J + K + L =:= 38.

% side(+Bound, +Corner, -Middle, -Next, +Free0, -Free): a side from Corner to a corner Next that is
% greater than Bound. Middle is at most 19, so the two corners add up to at least 19.
side(Bound, Corner, Middle, Next, Free0, Free) :-
    Least is max(Bound + 1, 19 - Corner),
    choose(Least, Next, Free0, Free1),
    Middle is 38 - Corner - Next,
    take(Middle, Free1, Free).

% choose(+Least, -Number, +Free0, -Free): takes each free number from Least upwards in turn.
choose(Least, Number, Free0, Free) :-
    between(Least, 19, Number),
    take(Number, Free0, Free).

% take(+Number, +Free0, -Free): Number is in the set Free0, and Free is the set without it.
take(Number, Free0, Free) :-
    Number > 0,
    Number < 20,
    Bit is 1 << Number,
    Free0 /\ Bit =\= 0,
    Free is Free0 - Bit.

flip_or_not(Cells, Cells).
flip_or_not([A,B,C, D,E,F,G, H,I,J,K,L, M,N,O,P, Q,R,S],
            [C,B,A, G,F,E,D, L,K,J,I,H, P,O,N,M, S,R,Q]).

% turned(+Sixths, +Cells, -Turned): Cells, then each further sixth of a turn short of a whole one.
turned(_, Cells, Cells).
turned(Sixths, [A,B,C, D,E,F,G, H,I,J,K,L, M,N,O,P, Q,R,S], Turned) :-
    Sixths < 5,
    More is Sixths + 1,
    turned(More, [H,D,A, M,I,E,B, Q,N,J,F,C, R,O,K,G, S,P,L], Turned).
