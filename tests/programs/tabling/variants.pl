% Reference: swipl
% What makes two calls or two answers the same: renaming of variables, and nothing more.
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
    duplicates_go, variant_answers_go_and_instances_stay, instances_merge_under_a_bound_call,
    ground_call_succeeds_once, answers_have_fresh_variables, binding_an_answer_leaves_the_table,
    answer_aliases_the_callers_variables, variant_call_runs_once, repeated_variable_is_another_call,
    instance_is_another_call, failure_is_remembered, no_arguments, constants_keep_their_types,
    equal_numbers_are_one_answer, computed_keys_find_their_table, open_lists_as_answers,
    recursion_permutes_variables, changing_an_answer_leaves_the_table, large_terms,
    constrained_call_is_refused]).

% runs(+Key, :Goal, -N): Goal, run to its end, passes count(Key) N times.
runs(Key, Goal, N) :- flag(Key, _, 0), forall(Goal, true), flag(Key, N, N).
count(Key) :- flag(Key, N, N + 1).

:- table twice/1.
twice(a).
twice(b).
twice(a).
twice(X) :- member(X, [b, c, c]).
check(duplicates_go, X) :- twice(X).

:- table shape/1.
shape(f(_, _)).
shape(f(X, X)).
shape(f(_, _)).
shape(f(a, _)).
shape(f(a, b)).
shape(f(Y, Y)).
check(variant_answers_go_and_instances_stay, S) :- shape(S).
check(instances_merge_under_a_bound_call, Y) :- shape(f(a, Y)).
check(ground_call_succeeds_once, yes) :- shape(f(a, a)).

:- table anything/1.
anything(_).
check(answers_have_fresh_variables, X-Y) :- anything(X), anything(Y), X = 1.

:- table boxed/1.
boxed(box(_)).
check(binding_an_answer_leaves_the_table, First-Second) :- boxed(First), First = box(full), boxed(Second).

:- table same/2.
same(X, X).
check(answer_aliases_the_callers_variables, A-B-C) :- same(g(A, B), g(B, C)).

:- table pair/2.
pair(X, Y) :- count(pair), member(X-Y, [1-1, 1-2, 2-2]).
check(variant_call_runs_once, N) :- runs(pair, (pair(_, _), pair(_, _)), N).
check(repeated_variable_is_another_call, N-Xs) :-
    runs(pair, pair(Y, Y), N), setof(X, pair(X, X), Xs).
check(instance_is_another_call, N) :- runs(pair, (pair(1, _), pair(1, _), pair(_, 2)), N).

:- table nothing/1.
nothing(_) :- count(nothing), fail.
check(failure_is_remembered, N) :- runs(nothing, (nothing(k) ; nothing(k) ; nothing(k)), N).

:- table ready/0.
ready :- count(ready).
check(no_arguments, N) :- runs(ready, (ready, ready, ready), N).

:- table constant/1.
constant(X) :- member(X, [1, 1.0, '1', "1", 0.0, -0.0, [], '[]', "1", 1.0, 1]).
check(constants_keep_their_types, Text) :- constant(X), format(atom(Text), "~q", [X]).

:- table wide/1.
wide(X) :- member(E, [2 ** 70, 4 ** 35, 2 ** 62, 2 ** 61 * 2, -(2 ** 63), 0.5 + 0.25, 3 / 4.0]), X is E.
check(equal_numbers_are_one_answer, X) :- wide(X).

:- table kind/2.
kind(Key, Kind) :- count(kind), ( string(Key) -> Kind = string ; float(Key) -> Kind = float ; Kind = other ).
check(computed_keys_find_their_table, N) :-
    string_concat("a", "b", S), F is 1 / 2.0, Big is 10 ** 30, Again is 100 ** 15,
    runs(kind, (member(Key, [S, "ab", ab, F, 0.5, Big, Again]), kind(Key, _)), N).

:- table open_list/2.
open_list(Tail, Tail).
open_list(List, Tail) :- open_list(Rest, Tail), \+ \+ (Tail = [], length(Rest, N), N < 3), List = [_|Rest].
check(open_lists_as_answers, List-Tail) :- open_list(List, Tail).

% The answers are the same term but for where the variables stand.
:- table turned/3.
turned(X, X, _).
turned(X, Y, Z) :- turned(Y, Z, X).
check(recursion_permutes_variables, t(X, Y, Z)) :- turned(X, Y, Z).

:- table cell/1.
cell(c(0)).
check(changing_an_answer_leaves_the_table, Later) :- cell(C), nb_setarg(1, C, 9), cell(Later).

:- table long/2.
long(N, List) :- numlist(1, N, List).
check(large_terms, Sum) :- long(200000, List), long(200000, List), sum_list(List, Sum).

check(constrained_call_is_refused, Type) :- dif(X, b), catch(anything(X), error(type_error(Type, _), _), true).
