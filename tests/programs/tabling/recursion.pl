% Reference: swipl
% Recursion through tables: left, right and double over cycles, mutual recursion, and nested components.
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
    left_from_a_node, left_to_a_node, right_from_a_node, right_inner_tables_are_whole,
    double_all_pairs, nodes_on_a_cycle, ground_calls, symmetric_and_transitive, a_bare_loop_fails,
    mutual_even, mutual_odd, loop_through_plain_predicates, nested_components,
    components_merge_late, merged_tables_are_whole, two_consumers_in_a_clause,
    memoised_big_integers, closure_as_an_argument, states_as_terms]).

% A triangle a-b-c with a tail to d and e, where e has a loop, and an island x-y.
edge(a, b).
edge(b, c).
edge(c, a).
edge(c, d).
edge(d, e).
edge(e, e).
edge(x, y).

:- table left/2, right/2, double/2.

left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).

right(X, Y) :- edge(X, Z), right(Z, Y).
right(X, Y) :- edge(X, Y).

double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).

check(left_from_a_node, Y) :- left(a, Y).
check(left_to_a_node, X) :- left(X, d).
check(right_from_a_node, Y) :- right(a, Y).

% The call above made tables for b and c as well. They must not have been closed before a's was.
check(right_inner_tables_are_whole, From-Y) :- member(From, [b, c]), right(From, Y).

check(double_all_pairs, X-Y) :- double(X, Y).
check(nodes_on_a_cycle, X) :- double(X, X).
check(ground_calls, X-Y) :- member(X-Y, [a-a, a-e, e-a, x-y, y-x, d-d]), right(X, Y).

:- table linked/2.
linked(X, Y) :- linked(Y, X).
linked(X, Y) :- linked(X, Z), linked(Z, Y).
linked(X, Y) :- edge(X, Y).
check(symmetric_and_transitive, Y) :- linked(y, Y).

:- table only_itself/1.
only_itself(X) :- only_itself(X).
check(a_bare_loop_fails, X) :- only_itself(X).

:- table even_walk/2, odd_walk/2.
even_walk(X, X).
even_walk(X, Y) :- odd_walk(X, Z), square(Z, Y).
odd_walk(X, Y) :- even_walk(X, Z), square(Z, Y).

square(1, 2).
square(2, 3).
square(3, 4).
square(4, 1).

check(mutual_even, Y) :- even_walk(1, Y).
check(mutual_odd, Y) :- odd_walk(1, Y).

% The loop runs through two predicates that are not tabled.
:- table residue/1.
residue(1).
residue(R) :- next_residue(R).

next_residue(R) :- earlier(R0), R is R0 * 3 mod 13.
earlier(R) :- residue(R).

check(loop_through_plain_predicates, R) :- residue(R).

% The inner component does not depend on the outer one, and is entered once for each outer answer.
:- table outer/1, inner/2.
outer(1).
outer(N) :- outer(M), inner(M, K), N is K + 10, N < 30.

inner(M, M).
inner(M, K) :- inner(M, J), J mod 3 =\= 0, K is J + 1.

check(nested_components, N) :- outer(N).

% low/1 looks independent until its third answer, which makes it call top/1.
:- table top/1, middle/1, low/1.
top(X) :- middle(X).
top(100).

middle(X) :- low(X).
middle(X) :- middle(Y), Y >= 100, Y < 102, X is Y + 1.

low(0).
low(X) :- low(Y), Y < 2, X is Y + 1.
low(X) :- low(Y), Y =:= 2, top(X).

check(components_merge_late, X) :- top(X).
check(merged_tables_are_whole, X) :- low(X).

% Each new answer must meet every older one, on both sides.
:- table sum_of/1.
sum_of(N) :- sum_of(A), sum_of(B), N is A + B, N =< 24.
sum_of(5).
sum_of(7).
check(two_consumers_in_a_clause, N) :- sum_of(N).

:- table fib/2.
fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.
check(memoised_big_integers, F) :- fib(200, F).

:- table closure/3.
closure(Step, X, Y) :- closure(Step, X, Z), call(Step, Z, Y).
closure(Step, X, Y) :- call(Step, X, Y).
check(closure_as_an_argument, Step-Y) :- member(Step-X, [edge-d, square-3]), closure(Step, X, Y).

% A pair of jugs that hold 3 and 4 litres.
:- table jugs/1.
jugs(0-0).
jugs(State) :- jugs(Before), pour(Before, State).

pour(_-B, 3-B).
pour(A-_, A-0).
pour(A0-B0, A-B) :- Moved is min(A0, 4 - B0), A is A0 - Moved, B is B0 + Moved.

check(states_as_terms, State) :- jugs(State).
