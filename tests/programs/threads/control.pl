% Reference: swipl
% How threads end, wait and are interrupted, and library(thread).

:- expects_dialect(swi).
:- use_module(library(thread)).

main :-
    forall(check(Name, Template, Goal),
           (   catch(findall(Template, Goal, Results), error(Results, _), true),
               format("~w: ~q~n", [Name, Results])
           )).

spin :- repeat, fail.

status(Goal, Options, Status) :-
    thread_create(Goal, Thread, Options),
    thread_join(Thread, Status).

% Signals a goal once it has begun.
stopped(Goal, Status) :-
    thread_self(Me),
    thread_create(( thread_send_message(Me, begun), Goal ), Thread, []),
    thread_get_message(begun),
    thread_signal(Thread, throw(stop)),
    thread_join(Thread, Status).

square(X, Y) :- Y is X * X.

check(exit, S, status(thread_exit(done(1)), [], S)).
check(at_exit, S-M, ( status(fail, [at_exit(thread_send_message(main, last))], S), thread_get_message(M) )).
check(signals, S, ( member(G, [spin, sleep(1000), thread_get_message(_)]), stopped(G, S) )).
check(signal_in_line, S, ( with_mutex(m, stopped(mutex_lock(m), _)), status(with_mutex(m, true), [], S) )).
check(trylock, S, with_mutex(m, status(mutex_trylock(m), [], S))).
check(time_limit, S, status(catch(call_with_time_limit(0.01, spin), time_limit_exceeded, fail), [], S)).
check(globals, S, ( nb_setval(key, 1), status(nb_current(key, _), [], S) )).
check(unknown, _, thread_join(nobody, _)).
check(no_queue, _, thread_send_message(nowhere, x)).
check(alias_taken, _, thread_create(true, _, [alias(main)])).
check(full_queue, N,
      ( message_queue_create(Q, [max_size(1)]), thread_send_message(Q, a),
        \+ thread_send_message(Q, b, [timeout(0.01)]), message_queue_property(Q, size(N)) )).
check(property, S, thread_property(main, status(S))).
check(maplist, Sum, ( numlist(1, 200, Xs), concurrent_maplist(square, Xs, Ys), sum_list(Ys, Sum) )).
check(maplist_fails, x, concurrent_maplist(square, [1, 2, 3], [1, 5, _])).
check(maplist_throws, x, concurrent_maplist(square, [1, a, 3], _)).
check(forall, x, concurrent_forall(between(1, 200, X), X > 0)).
check(forall_fails, x, concurrent_forall(between(1, inf, X), X < 100)).
check(and, L, ( findall(X-Y, concurrent_and(between(1, 3, X), between(2, X, Y)), U), msort(U, L) )).
check(and_cut, x, once(concurrent_and(between(1, inf, X), X > 50))).
check(concurrent_fails, x, concurrent(2, [spin, fail], [])).
check(first, X, first_solution(X, [spin, X = found], [])).
check(first_continues, X, first_solution(X, [fail, ( sleep(0.01), X = late )], [on_fail(continue)])).
