% Reference: swipl
% Incremental tabling: a table follows changes to the dynamic predicates that it was built from.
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
    before_any_change, after_assertz, after_closing_a_cycle, after_retract,
    empty_table_gains_answers, after_retractall, after_an_asserted_rule,
    change_climbs_through_tables, no_change_means_no_work, unrelated_change_means_no_work,
    work_waits_for_a_call, several_changes_at_once, cycle_loses_its_support,
    negation_follows_changes, through_a_plain_predicate, change_while_reading,
    next_call_sees_those_changes, plain_table_stays_as_it_was, abolished_table_follows_again,
    minimum_falls_and_rises]).

% runs(+Key, :Goal, -N): Goal, run to its end, passes count(Key) N times.
runs(Key, Goal, N) :- flag(Key, _, 0), forall(Goal, true), flag(Key, N, N).
count(Key) :- flag(Key, N, N + 1).

:- dynamic link/2 as incremental.
link(a, b).
link(b, c).

:- table reach/2 as incremental.
reach(X, Y) :- link(X, Y).
reach(X, Y) :- reach(X, Z), link(Z, Y).

check(before_any_change, Y) :- reach(a, Y).
check(after_assertz, Y) :- assertz(link(c, d)), reach(a, Y).
check(after_closing_a_cycle, Y) :- asserta(link(d, a)), reach(a, Y).
check(after_retract, Y) :- retract(link(b, c)), reach(a, Y).
check(empty_table_gains_answers, Y) :- \+ reach(z, _), assertz(link(z, c)), reach(z, Y).
check(after_retractall, X-Y) :- forall(reach(_, _), true), retractall(link(_, a)), reach(X, Y).
check(after_an_asserted_rule, Y) :- assertz((link(b, N) :- between(1, 2, N))), reach(a, Y).

:- dynamic (part/2, price/2) as incremental.
part(bike, wheel).
part(bike, frame).
part(wheel, spoke).
price(spoke, 1).
price(frame, 50).

:- table (cost/2, contains/2) as incremental.
cost(Item, Cost) :- count(cost), price(Item, Cost).
cost(Item, Cost) :- \+ price(Item, _), aggregate_all(sum(C), (part(Item, P), cost(P, C)), Cost).

contains(Whole, Part) :- count(contains), part(Whole, Part).
contains(Whole, Part) :- part(Whole, Middle), contains(Middle, Part).

check(change_climbs_through_tables, Before-After) :-
    cost(bike, Before), retract(price(spoke, 1)), assertz(price(spoke, 4)), cost(bike, After).
check(no_change_means_no_work, N) :- runs(cost, cost(bike, _), N).
check(unrelated_change_means_no_work, N) :-
    forall(contains(bike, _), true), assertz(price(bell, 3)), runs(contains, contains(bike, _), N).
check(work_waits_for_a_call, N) :- runs(cost, (member(P, [bell, bell]), assertz(part(bike, P))), N).
check(several_changes_at_once, Cost) :- cost(bike, Cost).

:- dynamic follows/2 as incremental.
follows(ann, bob).
follows(bob, cy).
follows(cy, bob).

:- table (hears/1, tells/1, left_out/1) as incremental.
hears(ann).
hears(Y) :- tells(X), follows(X, Y).
tells(X) :- hears(X).
left_out(X) :- member(X, [ann, bob, cy]), tnot(hears(X)).

check(cycle_loses_its_support, X) :- forall(hears(_), true), retract(follows(ann, bob)), tells(X).
check(negation_follows_changes, Before-After) :-
    setof(X, left_out(X), Before), assertz(follows(ann, cy)), findall(X, left_out(X), After).

:- dynamic stock/1 as incremental.
stock(1).
stock(2).

:- table doubled/1 as incremental.
doubled(D) :- in_stock(N), D is 2 * N.

in_stock(N) :- stock(N).

check(through_a_plain_predicate, D) :- forall(doubled(_), true), assertz(stock(3)), doubled(D).
check(change_while_reading, D) :- doubled(D), N is D + 10, assertz(stock(N)).
check(next_call_sees_those_changes, D) :- doubled(D).

:- table snapshot/1.
snapshot(N) :- stock(N).
check(plain_table_stays_as_it_was, Before-After) :-
    aggregate_all(count, snapshot(_), Before), retractall(stock(_)), aggregate_all(count, snapshot(_), After).

check(abolished_table_follows_again, D) :-
    abolish_all_tables, \+ doubled(_), assertz(stock(21)), doubled(D).

:- dynamic([leg/3], [incremental(true)]).
leg(p, q, 5).
leg(q, r, 5).

:- table fare(_, _, min) as incremental.
fare(X, Y, F) :- leg(X, Y, F).
fare(X, Y, F) :- fare(X, Z, F0), leg(Z, Y, F1), F is F0 + F1.

check(minimum_falls_and_rises, [A, B, C]) :-
    fare(p, r, A), assertz(leg(p, r, 3)), fare(p, r, B), retract(leg(p, r, 3)), fare(p, r, C).
