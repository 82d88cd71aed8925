% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(time)).
:- include('run_checks.inc').

:- dynamic fact/1.

ending(Goal, Ending) :-
    ignore(catch(setup_call_catcher_cleanup(true, Goal, Why, nb_setval(why, Why)), _, true)),
    nb_getval(why, Ending).

natural(z).
natural(s(N)) :- natural(N).
first_natural(N) :- natural(N), N \== z, !.

spin :- spin.

check(findnsols(2, X, member(X, [a,b,c]), _)).
check(findnsols(2, X, between(1, 4, X), _)).
check(findnsols(2, X, (member(X, [a,b,3]), atom(X)), _)).
check(findnsols(2, _, fail, _, _)).
check(once(findnsols(3, X, between(1, inf, X), _))).
check(ending(true, _)).
check(ending(fail, _)).
check(ending(throw(ball), _)).
check(ending(member(_, [a,b,c]), _)).
check(catch_with_backtrace(throw(ball), _, true)).
check(call_with_depth_limit(true, 10, _)).
check(once(call_with_depth_limit(natural(s(s(z))), 10, _))).
check(call_with_depth_limit(natural(s(s(s(z)))), 2, _)).
check(call_with_depth_limit(natural(a), 5, _)).
check(call_with_depth_limit(natural(_), 2, _)).
check(call_with_depth_limit(first_natural(_), 9, _)).
check(call_with_time_limit(60, member(_, [a,b]))).
check(catch(call_with_time_limit(0.05, spin), _, true)).
check(catch(call_with_time_limit(60, call_with_time_limit(0.05, spin)), _, true)).
check(catch(call_with_time_limit(0.05, call_with_time_limit(60, spin)), _, true)).
check(L^(assertz(fact(1)), assertz(fact(1), R), asserta(fact(0), _), assertz(fact(2)), erase(R), findall(X, fact(X), L))).
check((H-B)^(assertz((fact(X) :- X = 9), R), clause(H, B, R), erase(R))).
check(T^(assertz(fact(7), R), instance(R, T), erase(R))).
check(L^(forall((clause(fact(X), true, R), X > 0), erase(R)), findall(X, fact(X), L))).
check(twice^(assertz(fact(5), R), erase(R), assertz(fact(6)), erase(R))).
check(assertz(fact(1), bound)).
