% Reference: swipl
% Classic puzzles: the zebra, river crossing by iterative deepening, and coroutines.
:- expects_dialect(swi).

right_of(A, B, Hs) :- nextto(B, A, Hs).
beside(A, B, Hs) :- right_of(A, B, Hs) ; right_of(B, A, Hs).

zebra(Owner, Hs) :-
    length(Hs, 5),
    nth1(1, Hs, h(_, norwegian, _, _, _)), nth1(3, Hs, h(_, _, _, milk, _)),
    beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), Hs),
    right_of(h(green, _, _, coffee, _), h(ivory, _, _, _, _), Hs),
    maplist({Hs}/[H]>>member(H, Hs),
            [ h(red, english, _, _, _), h(_, spanish, dog, _, _), h(_, ukrainian, _, tea, _),
              h(_, _, snails, _, chess), h(yellow, _, _, _, golf), h(_, _, _, juice, darts),
              h(_, japanese, _, _, judo) ]),
    beside(h(_, _, _, _, polo), h(_, _, fox, _, _), Hs),
    beside(h(_, _, _, _, golf), h(_, _, horse, _, _), Hs),
    member(h(_, Owner, zebra, _, _), Hs).

cross(left, right).
cross(right, left).
move(s(F, W, G, C), alone, s(F1, W, G, C)) :- cross(F, F1).
move(s(F, F, G, C), wolf, s(F1, F1, G, C)) :- cross(F, F1).
move(s(F, W, F, C), goat, s(F1, W, F1, C)) :- cross(F, F1).
move(s(F, W, G, F), cabbage, s(F1, W, G, F1)) :- cross(F, F1).
safe(s(F, W, G, C)) :- F == G -> true ; G \== W, G \== C.

river(Moves) :-
    length(Moves, _),
    foldl([M, A, B]>>(move(A, M, B), safe(B)), Moves, s(left, left, left, left), s(right, right, right, right)).

all_dif([]).
all_dif([X|Xs]) :- maplist(dif(X), Xs), all_dif(Xs).

queens(N, Qs) :- length(Qs, N), all_dif(Qs), no_attack(Qs), maplist(between(1, N), Qs).
no_attack([]).
no_attack([Q|Qs]) :- foldl(apart(Q), Qs, 1, _), no_attack(Qs).
apart(Q, R, D, D1) :- when(ground(Q-R), abs(Q - R) =\= D), D1 is D + 1.

naturals(N, List) :- freeze(List, ( List = [N|Rest], M is N + 1, naturals(M, Rest) )).

make([X], X).
make(Xs, E) :- append([A|As], [B|Bs], Xs), make([A|As], L), make([B|Bs], R), member(Op, [+, -, *, /]), E =.. [Op, L, R].

hanoi(0, _, _, _) --> !.
hanoi(N, A, B, C) --> { succ(M, N) }, hanoi(M, A, C, B), [A->B], hanoi(M, C, B, A).

main :-
    once(zebra(Owner, Hs)), writeln(Owner), Hs = [H|_], \+ \+ (numbervars(H, 0, _), print(H), nl),
    forall(limit(2, river(Ms)), writeln(Ms)),
    findall(Qs, queens(6, Qs), All), forall(member(Q, All), writeln(Q)),
    once(findnsols(3, Qs, queens(5, Qs), Some)), writeln(Some),
    naturals(1, Ns), length(Five, 5), append(Five, _, Ns), writeln(Five),
    forall(distinct(E, ( permutation([1, 5, 5, 5], P), make(P, E), catch(abs(E - 24) < 1.0e-9, _, fail) )),
           ( print(E), nl )),
    phrase(hanoi(3, l, r, m), Plan), print(Plan), nl,
    ( member(X, [1, 2, 3]), X > 1 *-> writeln(X) ; writeln(none) ), X >= 3, !,
    fibonacci(80, F), format("~D~n", [F]).

fibonacci(N, F) :- numlist(1, N, L), foldl([_, A-B, B-C]>>(C is A + B), L, 0-1, F-_).
