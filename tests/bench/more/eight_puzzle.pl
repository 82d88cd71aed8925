% Solves scrambled 8-puzzles by A* search, with a pairing heap and a tree of visited boards.
% Stresses long deterministic loops over growing structures, compare/3 on lists, and findall/3.

goal([1,2,3,4,5,6,7,8,0]).

% The blank at one position may change places with the tile at the other.
neighbour(P, Q) :- P > 2, Q is P - 3.
neighbour(P, Q) :- P < 6, Q is P + 3.
neighbour(P, Q) :- P mod 3 > 0, Q is P - 1.
neighbour(P, Q) :- P mod 3 < 2, Q is P + 1.

move(Board, Next) :-
    nth0(Blank, Board, 0), !,
    neighbour(Blank, Position),
    nth0(Position, Board, Tile),
    exchange(Board, Tile, Next).

exchange([], _, []).
exchange([0|Xs], Tile, [Tile|Ys]) :- !, exchange(Xs, Tile, Ys).
exchange([Tile|Xs], Tile, [0|Ys]) :- !, exchange(Xs, Tile, Ys).
exchange([X|Xs], Tile, [X|Ys]) :- exchange(Xs, Tile, Ys).

manhattan(Board, Distance) :- manhattan(Board, 0, 0, Distance).

manhattan([], _, Distance, Distance).
manhattan([Tile|Tiles], Position, Sum0, Distance) :-
    (   Tile =:= 0
    ->  Sum = Sum0
    ;   Home is Tile - 1,
        Sum is Sum0 + abs(Home // 3 - Position // 3) + abs(Home mod 3 - Position mod 3)
    ),
    Next is Position + 1,
    manhattan(Tiles, Next, Sum, Distance).

meld(empty, Heap, Heap) :- !.
meld(Heap, empty, Heap) :- !.
meld(heap(K1, V1, Hs1), heap(K2, V2, Hs2), Heap) :-
    (   K1 =< K2
    ->  Heap = heap(K1, V1, [heap(K2, V2, Hs2)|Hs1])
    ;   Heap = heap(K2, V2, [heap(K1, V1, Hs1)|Hs2])
    ).

meld_pairs([], empty).
meld_pairs([Heap], Heap) :- !.
meld_pairs([A,B|Heaps], Heap) :-
    meld(A, B, First),
    meld_pairs(Heaps, Rest),
    meld(First, Rest, Heap).

% Fails if the board is in the set already.
add_new(nil, Board, set(nil, Board, nil)).
add_new(set(L, Key, R), Board, Set) :-
    compare(Order, Board, Key),
    add_new(Order, L, Key, R, Board, Set).

add_new(<, L, Key, R, Board, set(L1, Key, R)) :- add_new(L, Board, L1).
add_new(>, L, Key, R, Board, set(L, Key, R1)) :- add_new(R, Board, R1).

search(heap(_, node(Board, _, Path), _), _, Solution) :-
    goal(Board), !,
    reverse(Path, Solution).
search(heap(_, node(Board, Cost, Path), Heaps), Visited0, Solution) :-
    meld_pairs(Heaps, Open0),
    (   add_new(Visited0, Board, Visited)
    ->  findall(Next, move(Board, Next), Boards),
        Cost1 is Cost + 1,
        enqueue(Boards, Cost1, Path, Open0, Open),
        search(Open, Visited, Solution)
    ;   search(Open0, Visited0, Solution)
    ).

enqueue([], _, _, Open, Open).
enqueue([Board|Boards], Cost, Path, Open0, Open) :-
    manhattan(Board, Estimate),
    Total is Cost + Estimate,
    meld(heap(Total, node(Board, Cost, [Board|Path]), []), Open0, Open1),
    enqueue(Boards, Cost, Path, Open1, Open).

scramble(0, _, Board, Board) :- !.
scramble(Steps, Seed, Board0, Board) :-
    findall(Next, move(Board0, Next), Boards),
    length(Boards, Count),
    Seed1 is (Seed * 1103515245 + 12345) mod 268435399,
    Index is (Seed1 // 7) mod Count,
    nth0(Index, Boards, Board1),
    Steps1 is Steps - 1,
    scramble(Steps1, Seed1, Board1, Board).

solution_length(Seed, Moves) :-
    goal(Goal),
    scramble(101, Seed, Goal, Start),
    search(heap(0, node(Start, 0, []), []), nil, Solution),
    length(Solution, Moves).

main :-
    findall(Moves, ( between(1, 150, Seed), solution_length(Seed, Moves) ), Lengths),
    sum_list(Lengths, Total),
    max_list(Lengths, Longest),
    format('~d moves in all, ~d at most~n', [Total, Longest]).
