% Reference: swipl
% Mode-directed tabling: a table keeps one answer for each value of its other arguments.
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
    min_left_recursive, min_open_call, min_without_an_answer, min_right_recursive,
    min_doubly_recursive, max_over_a_cycle, min_and_max_use_the_standard_order, first, last,
    sum_counts_equal_answers, sum_over_finished_tables, two_moded_arguments,
    other_spellings_of_an_index, lattice_picks_one, lattice_makes_a_new_value,
    lattice_ends_an_endless_count, po_keeps_the_better, fewest_coins,
    plain_table_sees_only_the_best, bound_moded_argument]).

road(a, b, 7).
road(a, c, 2).
road(c, b, 3).
road(b, d, 1).
road(d, a, 4).
road(c, d, 9).
road(d, e, 2).

:- table distance(_, _, min).
distance(X, Y, D) :- distance(X, Z, D0), road(Z, Y, W), D is D0 + W.
distance(X, Y, D) :- road(X, Y, D).
check(min_left_recursive, Y-D) :- distance(a, Y, D).
check(min_open_call, X-D) :- distance(X, Y, D), Y == e.
check(min_without_an_answer, D) :- distance(e, a, D).

:- table toll(_, _, min).
toll(X, Y, D) :- road(X, Y, D).
toll(X, Y, D) :- road(X, Z, W), toll(Z, Y, D0), D is D0 + W.
check(min_right_recursive, X-D) :- member(X, [a, b, c, d]), toll(X, b, D).

:- table joined(_, _, min).
joined(X, Y, D) :- road(X, Y, D).
joined(X, Y, D) :- joined(X, Z, A), joined(Z, Y, B), D is A + B.
check(min_doubly_recursive, Y-D) :- joined(c, Y, D).

:- table widest(_, _, max).
widest(X, Y, W) :- road(X, Y, W).
widest(X, Y, W) :- widest(X, Z, W0), road(Z, Y, W1), W is min(W0, W1).
check(max_over_a_cycle, Y-W) :- widest(a, Y, W).

:- table least(min), greatest(max).
least(X) :- member(X, [pear, fig(1), apple, quince]).
greatest(X) :- member(X, [3-c, 12-a, 12-b, 7-z]).
check(min_and_max_use_the_standard_order, Min/Max) :- least(Min), greatest(Max).

sale(tea, 3).
sale(jam, 8).
sale(tea, 5).
sale(tea, 3).
sale(jam, 1).
sale(tea, 4).

:- table opening(_, first), closing(_, last), takings(_, sum).
opening(Item, N) :- sale(Item, N).
closing(Item, N) :- sale(Item, N).
takings(Item, N) :- sale(Item, N).
check(first, Item-N) :- opening(Item, N).
check(last, Item-N) :- closing(Item, N).
check(sum_counts_equal_answers, Item-N) :- takings(Item, N).

:- table routes(_, _, sum).
routes(0, 0, 1).
routes(X, Y, N) :- X > 0, Left is X - 1, routes(Left, Y, N).
routes(X, Y, N) :- Y > 0, Below is Y - 1, routes(X, Below, N).
check(sum_over_finished_tables, N) :- routes(40, 40, N).

:- table spread(_, min, max).
spread(Item, N, N) :- sale(Item, N).
check(two_moded_arguments, Item-Low-High) :- spread(Item, Low, High).

:- table cheapest(min, index), dearest(+, max).
cheapest(N, Item) :- sale(Item, N).
dearest(Item, N) :- sale(Item, N).
check(other_spellings_of_an_index, Item-Low-High) :- cheapest(Low, Item), dearest(Item, High).

:- table route(_, _, lattice(shorter/3)).
route(X, Y, W-[Y, X]) :- road(X, Y, W).
route(X, Y, D-[Y|Path]) :- route(X, Z, Best), Best = D0-Path, road(Z, Y, W), D is D0 + W.

shorter(A, B, Best) :- ( A @=< B -> Best = A ; Best = B ).

check(lattice_picks_one, Y-Best) :- route(a, Y, Best).

:- table ahead(_, lattice(ord_union/3)).
ahead(X, [Y]) :- road(X, Y, W), W < 5.
ahead(X, Set) :- road(X, Y, W), W < 5, ahead(Y, Set).
check(lattice_makes_a_new_value, X-Set) :- member(X, [a, d]), ahead(X, Set).

% A variable is one known constant, or `any` once two differ.
:- table value(_, lattice(meet/3)).
value(i, 0).
value(i, V) :- value(i, V0), ( V0 == any -> V = any ; V is V0 + 1 ).
value(k, 5).
value(k, V) :- value(m, V).
value(m, V) :- value(k, V).

meet(A, B, Met) :- ( A == B -> Met = A ; Met = any ).

check(lattice_ends_an_endless_count, Name-V) :- member(Name, [i, k, m]), value(Name, V).

:- table word(_, po(longer/2)).
word(Initial, Word) :- member(Word, [sun, tide, season, to, shore, thunder]), sub_atom(Word, 0, 1, _, Initial).

longer(A, B) :- atom_length(A, M), atom_length(B, N), M > N.

check(po_keeps_the_better, Initial-Word) :- word(Initial, Word).

:- table coins(_, min).
coins(0, 0).
coins(Sum, N) :- member(Coin, [1, 7, 10]), Coin =< Sum, Rest is Sum - Coin, coins(Rest, M), N is M + 1.
check(fewest_coins, Sum-N) :- member(Sum, [14, 15, 999]), coins(Sum, N).

:- table near/1.
near(Y) :- distance(a, Y, D), D < 7.
check(plain_table_sees_only_the_best, Y) :- near(Y).

check(bound_moded_argument, Outcome) :-
    catch(( distance(a, b, 5) -> Outcome = yes ; Outcome = no ), error(Outcome, _), true).
