% Lesser predicates of SWI-Prolog.
% Reference: swipl

:- expects_dialect(swi).
:- use_module(library(time)).

main :-
    forall(goal(Goal), show(Goal)).

goal(Goal) :-
    member(Goal,
           [ findnsols(2, X, member(X, [a, b, c]), _), findnsols(2, X, between(1, 4, X), _),
             findnsols(2, X, fail, _), findnsols(20, X, between(1, 45, X), _), findnsols(1, X, X = f(_), _, _),
             call_with_time_limit(60, member(_, [a, b])), limited(spin, _), limited(sleep(60), _),
             limited(call_with_time_limit(60, spin), _), concurrent_maplist(succ, [1, 2], _),
             float_class(1.0, _), float_class(5.0e-324, _), is_most_general_term(f(_, _)),
             is_most_general_term(f(X, X)), concat(a, b, _), substring("hello", 2, 3, _),
             message_to_string(format("a~w", [1]), _)
           ]).

limited(Goal, Ball) :-
    catch(call_with_time_limit(0.05, Goal), Ball, true).

spin :-
    spin.

:- include('show.inc').
