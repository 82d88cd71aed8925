% Reference: swipl
% Cut, conditions, all-solutions predicates and stratified negation, around tabled calls and inside them.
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
    once_leaves_a_whole_table, cut_leaves_a_whole_table, condition_leaves_a_whole_table,
    else_branch, soft_cut, two_readers_of_one_table, forall_over_tables, setof_groups_answers,
    cut_in_a_tabled_clause, cut_is_local_to_the_table, cut_after_a_recursive_call,
    findall_inside_a_table, aggregate_inside_a_recursion, branches_after_a_recursive_call,
    negation_by_failure, tabled_negation, three_strata, negation_inside_a_recursion,
    locally_stratified, tnot_needs_a_table]).

link(1, 2).
link(2, 3).
link(3, 1).
link(3, 4).
link(5, 6).
link(6, 5).

node(N) :- between(1, 7, N).

:- table reach/2.
reach(X, Y) :- reach(X, Z), link(Z, Y).
reach(X, Y) :- link(X, Y).

% Each of the next three takes one answer of a new table, whichever comes first, and then asks for all.
check(once_leaves_a_whole_table, Y) :- once(reach(1, _)), reach(1, Y).

reaches_something(X) :- reach(X, _), !.
check(cut_leaves_a_whole_table, Y) :- reaches_something(2), reach(2, Y).

check(condition_leaves_a_whole_table, Y) :- ( reach(3, _) -> reach(3, Y) ; Y = none ).

check(else_branch, X) :- node(X), ( reach(X, X) -> fail ; true ).
check(soft_cut, X-Y) :- member(X, [4, 5]), ( reach(X, Y) *-> true ; Y = none ).
check(two_readers_of_one_table, X-Y) :- reach(5, X), reach(5, Y).
check(forall_over_tables, X) :- node(X), forall(reach(X, Y), reach(Y, X)).
check(setof_groups_answers, X-Ys) :- setof(Y, reach(X, Y), Ys).

:- table sign/2.
sign(N, negative) :- N < 0, !.
sign(0, zero) :- !.
sign(_, positive).
check(cut_in_a_tabled_clause, N-S) :- member(N, [-3, 0, 3]), sign(N, S).

:- table first_even/1.
first_even(X) :- member(X, [1, 4, 6]), X mod 2 =:= 0, !.
first_even(8).
check(cut_is_local_to_the_table, K-X) :- member(K, [a, b]), first_even(X).

% The cut comes after a recursive call, but that call is to a table that can be finished first.
:- table steps/2.
steps(1, 0) :- !.
steps(N, S) :- N mod 2 =:= 0, Half is N // 2, steps(Half, S0), !, S is S0 + 1.
steps(N, S) :- Next is 3 * N + 1, steps(Next, S0), S is S0 + 1.
check(cut_after_a_recursive_call, S) :- steps(27, S).

:- table fan_out/2.
fan_out(X, N) :- node(X), findall(Y, back(X, Y), Ys), length(Ys, N).

:- table back/2.
back(X, Y) :- link(Y, X).
back(X, Y) :- link(Z, X), back(Z, Y).

check(findall_inside_a_table, X-N) :- fan_out(X, N).

% An aggregate over a new table, while the table that asks for it is still growing.
:- table hop/1.
hop(1).
hop(N) :- hop(M), M < 20, aggregate_all(max(D), divides(M, D), Largest), N is M + Largest.

:- table divides/2.
divides(_, 1).
divides(N, D) :- divides(N, D0), member(P, [2, 3]), D is D0 * P, D < N, N mod D =:= 0.

check(aggregate_inside_a_recursion, N) :- hop(N).

:- table either/1.
either(X) :- ( X = 0 ; either(Y), ( Y < 3 -> X is Y + 1 ; Y < 9 -> X is Y * 2 ) ).
check(branches_after_a_recursive_call, X) :- either(X).

:- table cut_off/1, unreached/1.
cut_off(X) :- node(X), \+ reach(1, X).
unreached(X) :- node(X), tnot(reach(1, X)).
check(negation_by_failure, X) :- cut_off(X).
check(tabled_negation, X) :- unreached(X).

:- table looping/1, calm/1, stirred/1.
looping(X) :- reach(X, X).
calm(X) :- node(X), tnot(looping(X)).
stirred(X) :- node(X), tnot(calm(X)), tnot(unreached(X)).
check(three_strata, X) :- stirred(X).

:- table walk/1, barred/1.
walk(1).
walk(Y) :- walk(X), Y is X + 1, Y < 20, \+ barred(Y).
walk(Y) :- walk(X), Y is X * 3, Y < 20, tnot(barred(Y)).

barred(N) :- N > 4, M is N - 4, barred(M).
barred(4).
barred(7).

check(negation_inside_a_recursion, X) :- walk(X).

% The predicate negates itself, but never the same call.
:- table even/1.
even(0).
even(N) :- N > 0, M is N - 1, tnot(even(M)).
check(locally_stratified, N) :- member(N, [7, 10, 1001, 2000]), even(N).

check(tnot_needs_a_table, Kind) :- catch(tnot(link(1, 1)), error(Formal, _), functor(Formal, Kind, _)).
