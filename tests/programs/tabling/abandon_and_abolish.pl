% Reference: swipl
% Tables that an exception or a time limit leaves unfinished, and tables that are abolished.
% Each line of output names a check and lists its solutions, sorted with duplicates kept, or what it threw.

:- expects_dialect(swi).
:- discontiguous check/2.

main :- checks(Names), forall(member(Name, Names), run(Name)).

run(Name) :-
    catch(sorted_answers(Name, Result), Ball, caught(Ball, Result)),
    format("~w: ~q~n", [Name, Result]).

sorted_answers(Name, Sorted) :-
    findall(R, (check(Name, R), numbervars(R, 0, _)), Answers),
    msort(Answers, Sorted).

caught(error(Formal, _), error(Formal)) :- !.
caught(Ball, thrown(Ball)).

checks([
    exception_comes_out, new_call_starts_again, exception_comes_every_time,
    whole_component_is_dropped, finished_table_survives, caught_inside_a_table,
    table_that_threw_inside_is_redone, error_from_a_built_in, exception_after_an_answer,
    time_limit_in_an_endless_table, new_call_after_a_time_limit, table_does_not_follow_the_database,
    abolish_all_tables, abolish_one_call, abolish_every_call_that_unifies,
    abolish_spares_other_predicates, abolish_without_a_table, abolish_while_reading,
    abolish_and_refill_while_reading, abolish_from_inside_a_table]).

:- dynamic broken/1, link/2.

% runs(+Key, :Goal, -N): Goal, run to its end, passes count(Key) N times.
runs(Key, Goal, N) :- flag(Key, _, 0), forall(Goal, true), flag(Key, N, N).
count(Key) :- flag(Key, N, N + 1).

state(Key, Goal, State) :- runs(Key, Goal, N), ( N =:= 0 -> State = kept ; State = refilled ).

% while_broken(+What, :Goal, -Ball): Goal throws Ball when it gets to trap(What).
while_broken(What, Goal, Ball) :-
    setup_call_cleanup(assertz(broken(What)), catch((Goal, Ball = none), Ball, true), retractall(broken(_))).

trap(What) :- ( broken(What) -> throw(hit(What)) ; true ).

:- table climb/2.
climb(_, 0).
climb(Key, N) :- climb(Key, M), M < 5, N is M + 1, trap(N).

check(exception_comes_out, Ball) :- while_broken(3, climb(a, _), Ball).
check(new_call_starts_again, N) :- climb(a, N).
check(exception_comes_every_time, First/Second) :-
    while_broken(2, climb(b, _), First), while_broken(4, climb(b, _), Second).

:- table ping/1, pong/1.
ping(0).
ping(N) :- pong(M), M < 6, N is M + 1, trap(N).
pong(N) :- ping(M), N is M + 1.
check(whole_component_is_dropped, N) :- while_broken(4, ping(_), hit(4)), pong(N).

:- table base/1, above/1.
base(X) :- count(base), member(X, [1, 2]).
above(X) :- base(X), trap(above).
check(finished_table_survives, N) :- runs(base, (while_broken(above, above(_), _), above(_)), N).

:- table guarded/1.
guarded(start).
guarded(X) :- guarded(Y), Y == start, catch(climb(c, X), hit(Where), X = stopped(Where)).
check(caught_inside_a_table, X) :- while_broken(3, once(guarded(_)), none), guarded(X).
check(table_that_threw_inside_is_redone, N) :- climb(c, N).

:- table ratio/1.
ratio(3).
ratio(N) :- ratio(M), N is M - 1, _ is 6 // N.
check(error_from_a_built_in, N) :- ratio(N).

check(exception_after_an_answer, N) :- catch((climb(d, _), throw(enough)), enough, true), climb(d, N).

:- table counting/1.
counting(0).
counting(N) :- counting(M), ( broken(limit) -> true ; M < 3 ), N is M + 1.
check(time_limit_in_an_endless_table, Ball) :-
    while_broken(limit, call_with_time_limit(0.05, (counting(N), N < 0)), Ball).
check(new_call_after_a_time_limit, N) :- counting(N).

:- table reach/2.
reach(X, Y) :- count(reach), link(X, Y).
reach(X, Y) :- reach(X, Z), link(Z, Y).

link(a, b).
link(b, a).

check(table_does_not_follow_the_database, Y) :- forall(reach(a, _), true), assertz(link(b, c)), reach(a, Y).
check(abolish_all_tables, Y) :- abolish_all_tables, reach(a, Y).

check(abolish_one_call, X-State) :-
    forall(member(X, [a, b]), forall(reach(X, _), true)),
    abolish_table_subgoals(reach(a, _)),
    member(X, [a, b]), state(reach, reach(X, _), State).

check(abolish_every_call_that_unifies, X-State) :-
    abolish_table_subgoals(reach(_, _)), member(X, [a, b]), state(reach, reach(X, _), State).

check(abolish_spares_other_predicates, State) :-
    forall(base(_), true), abolish_table_subgoals(reach(_, _)), state(base, base(_), State).

check(abolish_without_a_table, done) :- abolish_table_subgoals(climb(unasked, _)), abolish_all_tables.
check(abolish_while_reading, N) :- climb(e, N), abolish_all_tables.
check(abolish_and_refill_while_reading, N-Count) :-
    climb(f, N), abolish_table_subgoals(climb(f, _)), aggregate_all(count, climb(f, _), Count).

:- table tidy/1.
tidy(0).
tidy(N) :- tidy(M), M < 3, abolish_all_tables, N is M + 1.
check(abolish_from_inside_a_table, N) :- tidy(N).
