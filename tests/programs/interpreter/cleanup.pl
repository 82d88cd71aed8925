% Reference: swipl
% When cleanup handlers run, in what order, and what happens to their exceptions; when a catch is
% active; and when delayed goals wake.

:- expects_dialect(swi).

:- dynamic(first/1).
:- dynamic(guarded/2).
:- dynamic(binds/1).
:- dynamic(stock/1).
:- dynamic(both/2).

main :-
    clause(case(Name), _),
    write(Name), write(': '),
    ( catch(case(Name), Ball, report(Ball)) -> write(yes) ; write(no) ), nl,
    fail.
main.

report(error(Formal, _)) :- !, say(Formal).
report(Ball) :- say(caught(Ball)).

say(Term) :- write(Term), write(' ').

two(1).
two(2).

case(exit) :- setup_call_cleanup(say(setup), say(goal), say(cleanup)), say(after).
case(failure) :- call_cleanup(fail, say(cleanup)).
case(exception) :- call_cleanup(throw(a), say(cleanup)).
case(last_answer) :- call_cleanup(two(X), say(cleanup)), say(X), fail.
case(cut) :- call_cleanup(two(X), say(cleanup(X))), say(before), !, say(after).
case(cut_then_fail) :- call_cleanup(two(_), say(cleanup)), !, fail.
case(cut_then_choice) :- call_cleanup(two(_), say(cleanup)), !, two(X), say(X).
case(condition) :- ( call_cleanup(two(_), say(cleanup)) -> two(X), say(X) ; true ).
case(negation) :- \+ \+ call_cleanup(two(_), say(cleanup)), say(after).
case(nested) :- once(call_cleanup(call_cleanup(two(_), say(inner)), say(outer))), say(after).
case(later_exception) :- call_cleanup(two(_), say(cleanup)), throw(b).
case(setup_fails) :- setup_call_cleanup(fail, say(goal), say(cleanup)).
case(setup_once) :- setup_call_cleanup(two(X), true, say(X)), fail.
case(handler_fails) :- call_cleanup(true, fail).
case(handler_binds) :- call_cleanup(true, X = 1), say(X).
case(handler_throws) :- call_cleanup(true, throw(c)).
case(both_throw) :- call_cleanup(throw(first), throw(second)).
case(outer_still_runs) :- once(call_cleanup(call_cleanup(two(_), throw(d)), say(outer))).
case(unbound_handler) :- call_cleanup(say(goal), _).
case(in_findall) :- findall(X, call_cleanup(two(X), say(cleanup)), Xs), say(Xs).
case(exited_catch) :- catch(two(_), _, say(wrong)), garbage_collect, throw(e).
case(reentered_catch) :- catch((two(X), ( X == 2 -> throw(f) ; true )), f, say(right)), var(X).
case(woken_before_cut) :- freeze(X, X > 1), assertz((first(Y) :- two(Y), !)), first(X), say(X).
case(woken_before_guard) :- freeze(X, Y = 1), assertz((guarded(a, Z) :- Z > 0, !)), guarded(X, Y).
case(woken_before_effect) :- freeze(X, say(woken)), assertz((binds(Y) :- Y = a, write(next))), binds(X).
case(woken_in_not_unifiable) :- freeze(X, fail), X \= 1, G = (X \= 2), G.
case(woken_after_retract) :-
    assertz(stock(1)), assertz(stock(2)), freeze(X, X > 1), retract(stock(X)), forall(stock(Y), say(Y)).
case(woken_after_head) :- freeze(X, say(Y)), assertz((both(f(a), b) :- say(body))), both(f(X), Y).
