% Knight's tours: all of them on a small board by plain search, logged to the database by a
% failure-driven loop, then tours of larger boards by always taking the tightest square first.
% Stresses \+ member/2 on structures, small fact tables, and side effects inside a search.

:- dynamic(ended/2).

jump(1, 2).   jump(2, 1).   jump(2, -1).  jump(1, -2).
jump(-1, -2). jump(-2, -1). jump(-2, 1).  jump(-1, 2).

step(Width, Height, X/Y, X1/Y1) :-
    jump(DX, DY),
    X1 is X + DX, X1 >= 1, X1 =< Width,
    Y1 is Y + DY, Y1 >= 1, Y1 =< Height.

tour(Width, Height, Path, Path) :-
    length(Path, Length),
    Length =:= Width * Height.
tour(Width, Height, [Square|Visited], Path) :-
    step(Width, Height, Square, Next),
    \+ member(Next, Visited),
    tour(Width, Height, [Next,Square|Visited], Path).

count_ending(Square) :-
    (   retract(ended(Square, N0)) -> N is N0 + 1 ; N = 1 ),
    assertz(ended(Square, N)).

log_tours(Width, Height) :-
    between(1, Width, X),
    Half is Height // 2,
    between(1, Half, Y),
    tour(Width, Height, [X/Y], [Last|_]),
    count_ending(Last),
    fail.
log_tours(_, _).

report :-
    between(1, 4, Y),
    ended(1/Y, N),
    write(N), write(' tours end at '), write(1/Y), nl,
    fail.
report.

free_step(Size, Square, Visited, Next) :-
    step(Size, Size, Square, Next),
    \+ memberchk(Next, Visited).

guided(_, 0, Path, Path) :- !.
guided(Size, Left, [Square|Visited], Path) :-
    findall(Exits-Next,
            ( free_step(Size, Square, Visited, Next),
              findall(S, free_step(Size, Next, [Square|Visited], S), Squares),
              length(Squares, Exits)
            ),
            Pairs),
    keysort(Pairs, [_-Best|_]),
    Left1 is Left - 1,
    guided(Size, Left1, [Best,Square|Visited], Path).

main :-
    log_tours(5, 4),
    report,
    findall(End,
            ( between(8, 10, Size), between(1, Size, X), between(1, 4, Y),
              Left is Size * Size - 1,
              guided(Size, Left, [X/Y], [End|_])
            ),
            Ends),
    length(Ends, Count),
    last(Ends, Last),
    write(Count), write(' guided tours, the last ending at '), write(Last), nl.
