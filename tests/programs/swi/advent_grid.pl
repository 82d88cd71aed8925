% Reference: swipl
% Advent of Code, grid days: Dijkstra with a heap, a flood fill, and the game of life.
:- expects_dialect(swi).
:- use_module(library(assoc)).
:- use_module(library(heaps)).
:- use_module(library(rbtrees)).

input("2199943210
3987894921
9856789892
8767896789
9899965678").

grid(Grid, W, H) :-
    input(Text),
    split_string(Text, "\n", " ", Lines),
    length(Lines, H),
    Lines = [First|_], string_length(First, W),
    findall((X,Y)-V,
            ( nth0(Y, Lines, Line), string_chars(Line, Cs), nth0(X, Cs, C), char_type(C, digit(V)) ),
            Cells),
    list_to_assoc(Cells, Grid).

neighbour((X,Y), (X1,Y1)) :-
    member(DX/DY, [0/1, 1/0, 0/(-1), -1/0]),
    plus(X, DX, X1), plus(Y, DY, Y1).

low_point(Grid, P, V) :-
    gen_assoc(P, Grid, V),
    forall((neighbour(P, Q), get_assoc(Q, Grid, U)), U > V).

flood([], _, Seen, Seen).
flood([P|Ps], Grid, Seen0, Seen) :-
    findall(Q, (neighbour(P, Q), get_assoc(Q, Grid, V), V < 9), Qs0),
    list_to_ord_set(Qs0, Qs),
    ord_union(Seen0, Qs, Seen1, New),
    append(Ps, New, Todo),
    flood(Todo, Grid, Seen1, Seen).

dijkstra(Heap0, Grid, Goal, Done0, Cost, Path) :-
    get_from_heap(Heap0, D, [P|Trail], Heap1),
    (   P == Goal
    ->  Cost = D, reverse([P|Trail], Path)
    ;   rb_insert_new(Done0, P, D, Done)
    ->  findall(D1-[Q,P|Trail], (neighbour(P, Q), get_assoc(Q, Grid, V), D1 is D + V), Next),
        foldl([K-T, A, B]>>add_to_heap(A, K, T, B), Next, Heap1, Heap),
        dijkstra(Heap, Grid, Goal, Done, Cost, Path)
    ;   dijkstra(Heap1, Grid, Goal, Done0, Cost, Path)
    ).

life(_, Alive, Next) :-
    findall(X1-Y1,
            ( member(X-Y, Alive), between(-1, 1, DX), between(-1, 1, DY), DX-DY \= 0-0,
              X1 is (X + DX) mod 6, Y1 is (Y + DY) mod 6 ),
            Ns),
    msort(Ns, Sorted), clumped(Sorted, Counts),
    convlist({Alive}/[P-N, P]>>(N =:= 3 ; N =:= 2, ord_memberchk(P, Alive)), Counts, Next).

main :-
    grid(Grid, W, H),
    aggregate_all(sum(V + 1), low_point(Grid, _, V), Risk),
    format("Part 1: ~w~n", Risk),
    findall(N, (low_point(Grid, P, _), flood([P], Grid, [P], B), length(B, N)), Sizes),
    sort(0, @>=, Sizes, [A,B,C|_]),
    Product is A * B * C,
    format("Part 2: ~w from ~p~n", [Product, Sizes]),
    succ(GX, W), succ(GY, H),
    singleton_heap(Heap, 0, [(0,0)]), rb_empty(Done),
    dijkstra(Heap, Grid, (GX,GY), Done, Cost, Path),
    print(Cost-Path), nl,
    numlist(1, 10, Steps),
    foldl(life, Steps, [0-2,1-0,1-2,2-1,2-2], Final),
    forall(between(0, 5, Y),
           ( forall(between(0, 5, X), ( memberchk(X-Y, Final) -> put_char(#) ; put_char('.') )), nl )).
