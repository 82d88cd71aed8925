% A body must mean the same compiled to instructions as it does walked as a term. Seeded random
% bodies run both ways, and must give the same answers, effects and errors.

:- dynamic(sample/2).
:- dynamic(seen/1).

main :-
    findall(Seed, ( between(1, 1500, Seed), \+ agrees(Seed) ), Different),
    write(differ(Different)), nl.

agrees(Seed) :-
    g_assign(seed, Seed),
    length(Variables, 5), Variables = [A, B|_],
    goal(4, Variables, Body),
    retractall(sample(_, _)),
    assertz((sample(A, B) :- Body)),
    outcome(A-B, sample(A, B), AsClause),
    outcome(A-B, Body, AsTerm),
    subsumes_term(AsClause, AsTerm), subsumes_term(AsTerm, AsClause).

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
