% Loops with accumulators, loops that build, and plain recursions.

:- mode(total(+numbers, +number, -number)).
total([], Sum, Sum).
total([X|Xs], Sum0, Sum) :- Sum1 is Sum0 + X, total(Xs, Sum1, Sum).

:- mode(tally(+numbers, +node, -node)).
tally([], Tally, Tally).
tally([X|Xs], f(Low, High), Tally) :- X < 2, More is Low + 1, tally(Xs, f(More, High), Tally).
tally([X|Xs], f(Low, High), Tally) :- X >= 2, More is High + X, tally(Xs, f(Low, More), Tally).

:- mode(reversed(+numbers, +numbers, -numbers)).
reversed([], Ys, Ys).
reversed([X|Xs], Ys, Zs) :- reversed(Xs, [X|Ys], Zs).

:- mode(spin(+many, +node, -node)).
spin(0, Pair, Pair) :- !.
spin(N, f(X, Y), Pair) :- M is N - 1, Z is X + N, spin(M, f(Y, Z), Pair).

:- mode(grow(+many, +number, -number)).
grow(N, X, X) :- N =< 0.
grow(N, X, Z) :- N > 0, M is N - 1, Y is X * 3, grow(M, Y, Z).

:- mode(count_down(+many, -numbers)).
count_down(N, Xs) :- ( N > 0 -> M is N - 1, Xs = [N|Ys], count_down(M, Ys) ; Xs = [] ).

:- mode(depth(+many, -number)).
depth(0, 0).
depth(N, Depth) :- N > 0, M is N - 1, depth(M, Below), Depth is Below + 1.

:- mode(part(+numbers, +number, -numbers, -numbers)).
part([], _, [], []).
part([X|Xs], Pivot, [X|Ys], Zs) :- X =< Pivot, part(Xs, Pivot, Ys, Zs).
part([X|Xs], Pivot, Ys, [X|Zs]) :- X > Pivot, part(Xs, Pivot, Ys, Zs).

:- mode(zip(+numbers, +atoms, -pairs)).
zip([], _, []) :- !.
zip([X|Xs], [Y|Ys], [X-Y|Zs]) :- zip(Xs, Ys, Zs).

:- mode(insert(+tree, +number, -tree)).
insert(nil, X, node(nil, X, nil)).
insert(node(Left, Y, Right), X, Tree) :-
    compare(Order, X, Y),
    (   Order = (<) -> Tree = node(New, Y, Right), insert(Left, X, New)
    ;   Order = (>) -> Tree = node(Left, Y, New), insert(Right, X, New)
    ;   Tree = node(Left, X, Right)
    ).

:- mode(flat(+tree, -numbers, +numbers)).
flat(nil, Xs, Xs).
flat(node(Left, X, Right), Xs, Zs) :- flat(Left, Xs, [X|Ys]), flat(Right, Ys, Zs).

:- mode(even(+many)).
even(0).
even(N) :- N > 0, M is N - 1, odd(M).
odd(N) :- N > 0, M is N - 1, even(M).

:- mode(execute(+code, +numbers, -number)).
execute([], [X|_], X).
execute([push(X)|Codes], Xs, Z) :- execute(Codes, [X|Xs], Z).
execute([mark|Codes], Xs, Z) :- execute(Codes, Xs, Z).
execute([again(N)|Codes], [X|Xs], Z) :-
    ( N =< 0 -> execute(Codes, [X|Xs], Z) ; M is N - 1, Y is X + N, execute([again(M)|Codes], [Y|Xs], Z) ).
execute([check|Codes], [X|Xs], Z) :- ( X > 2 -> throw(x(X)) ; execute(Codes, Xs, Z) ).

:- mode(kinds(+numbers, +node, -atom)).
kinds([], f(X, _), Kind) :- kind(X, Kind).
kinds([X|Xs], f(Y, _), Kind) :- Y == 1, kinds(Xs, f(X, Y), Kind).
kinds([X|Xs], f(Y, _), Kind) :- Y \== 1, kinds(Xs, f(X, Y), Kind).
kind(0, a).
kind(1, b).
kind(2, c).
kind(3, a).

:- mode(mean(+numbers, +number, -number)).
mean([], Mean, Mean).
mean([X|Xs], Mean0, Mean) :- Mean1 is (Mean0 + X) / 2.0 + sqrt(abs(X)), mean(Xs, Mean1, Mean).

:- mode(turn(+code, +node, -number)).
turn([], f(X, _), X).
turn([mark|Codes], Pair, Z) :- turn(Codes, Pair, Z).
turn([push(X)|Codes], f(Y, _), Z) :- turn(Codes, f(X, Y), Z).
turn([again(N)|Codes], f(X, Y), Z) :- Sum is X + N, turn(Codes, f(Y, Sum), Z).
turn([check|_], f(X, Y), Z) :- ( X =:= 0 -> throw(x(Y)) ; note(X), ( Z = X ; Z = Y ) ).
