% Reference: gprolog
% Seeded random searches, nested and cut, while clauses are added and retracted at both ends.
% Each round prints a hash of everything that the searches saw.

:- dynamic(p/3).

main :-
    between(1, 40, Round),
    g_assign(seed, Round), g_assign(hash, 0), g_assign(fuel, 500), g_assign(serial, 0),
    retractall(p(_, _, _)),
    forall(between(1, Round, _), add),
    ( between(1, 20, _), act(3), fail ; true ),
    forall(p(_, _, Serial), note(Serial)),
    g_read(hash, Hash), write(Round-Hash), nl,
    fail.
main.

draw(Limit, N) :-
    g_read(seed, Old), New is (Old * 48271 + 11) mod 2147483647, g_assign(seed, New),
    N is New // 7 mod Limit.

note(N) :- g_read(hash, Old), New is (Old * 31 + N) mod 1000000007, g_assign(hash, New).

key(Key) :- draw(12, N), draw(3, M), key(N, M, Key).

key(N, M, M) :- N < 3, !.
key(3, M, F) :- !, F is M + 0.5.
key(4, M, [M]) :- !.
key(5, M, f(M, _)) :- !.
key(N, M, f(M, g(1.5, [a]))) :- N < 9, !.
key(_, _, _).

add :-
    key(A), key(B), g_read(serial, Old), Serial is Old + 1, g_assign(serial, Serial),
    draw(4, How), add(How, p(A, B, Serial)).

add(0, Head) :- asserta(Head).
add(1, Head) :- assertz((Head :- note(1), note(2))).
add(2, Head) :- assertz(Head).
add(3, Head) :- assertz(Head).

act(Depth) :-
    g_read(fuel, Fuel), Fuel > 0, Left is Fuel - 1, g_assign(fuel, Left),
    key(A), key(B), draw(9, Kind),
    step(Kind, p(A, B, Serial)),
    ( var(Serial) -> true ; note(Serial) ),
    ( Depth > 0 -> Lower is Depth - 1, act(Lower) ; true ).

step(0, Head) :- call(Head).
step(1, Head) :- once(Head).
step(2, Head) :- clause(Head, _).
step(3, Head) :- once(retract(Head)).
step(4, Head) :- Head, retractall(Head).
step(5, _) :- add.
step(6, _) :- add, add.
step(7, _) :- add, add, add.
step(8, Head) :- retract((Head :- _)).
