% Clauses must mean the same compiled to instructions as they do walked as a term. Seeded random
% predicates run both ways, and must give the same answers, effects and errors. Each is called
% often enough to be selected by a cursor at first, and by a switch later.

:- dynamic(sample/2).
:- dynamic(seen/1).

main :-
    findall(Seed, ( between(1, 200, Seed), \+ agrees(Seed) ), Different),
    write(differ(Different)), nl.

agrees(Seed) :-
    g_assign(seed, Seed),
    retractall(sample(_, _)),
    add_clause(4, A, B, First), add_clause(1, A, B, Second), add_clause(2, A, B, Third),
    forall(( between(1, 20, _), argument([_], A), argument([_], B) ),
           ( outcome(A-B, sample(A, B), AsClauses),
             outcome(A-B, ( First ; Second ; Third ), AsTerm),
             subsumes_term(AsClauses, AsTerm), subsumes_term(AsTerm, AsClauses) )).

add_clause(Depth, A, B, ( sample(A, B) = Head, Body )) :-
    Variables = [X, Y, _, _, _],
    argument([X], Left), argument([Y], Right), Head = sample(Left, Right),
    goal(Depth, Variables, Body),
    assertz((Head :- Body)).

argument([X], Term) :- pick([X, X, X, X, 1, 2, a, 1.5, [X], f(_, [X|_])], Term).

outcome(Template, Goal, Answers-Effects) :-
    catch(findall(Template, Goal, Answers), error(Formal, _), Answers = Formal),
    findall(Effect, retract(seen(Effect)), Effects).

draw(Limit, N) :-
    g_read(seed, Old), New is (Old * 48271 + 11) mod 2147483647, g_assign(seed, New),
    N is New // 7 mod Limit.

pick(List, Item) :- length(List, Length), draw(Length, N), nth0(N, List, Item).

goal(0, Vs, Goal) :- !,
    pick(Vs, X), pick(Vs, Y), pick(Vs, Z), pick([0, 1, 2, -3, 1.5, 1152921504606846975], N),
    pick([+, -, *, /, //, mod, /\, min], Operator), Expression =.. [Operator, Y, N],
    pick([ true, fail, !, X = Y, X = N, X = N, pair(X, Y), digit(X), digit(Y), digit(Z),
           assertz(seen(X-Y)), var(X), nonvar(X), integer(X), X == Y, X \== N, X \= N,
           ( digit(Y), X is Expression ), ( digit(Y), Expression > 1 ), X =< Y,
           ( var(X), X \== Y, X \== Z, atomic(Y), var(Z) -> X = f(Y, [Z]) ) ], Goal).
goal(Depth, Vs, Goal) :-
    Lower is Depth - 1,
    goal(Lower, Vs, A), goal(Lower, Vs, B), draw(Depth, Any), goal(Any, Vs, C),
    pick([ (A, B), (A, B), (C, A, B), (A ; B), (C ; A), (C -> A ; B), (A -> C ; B), (A *-> B ; C),
           (A -> B), (A *-> B), \+ A, once(A), forall(A, C), call(A), C ], Goal).

digit(1).
digit(2).

pair(a, _).
pair(X, X).
