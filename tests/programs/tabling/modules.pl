% Reference: swipl
% Tables inside modules (see modules/): three predicates called path/2 keep their answers apart.
% Each line of output names a check and lists its solutions, sorted with duplicates kept, or what it threw.

:- expects_dialect(swi).
:- use_module(modules/rail).
:- use_module(modules/ferry).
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
    exported_table, private_table_behind_an_export, own_table_of_the_same_name, qualified_call,
    module_known_at_run_time, qualified_and_inner_calls_share_a_table,
    lattice_joins_in_its_own_module, exported_grammar_rule, recursion_across_modules,
    closure_runs_in_the_callers_module, closures_of_two_modules_stay_apart, tnot_inside_a_module,
    incremental_inside_a_module, abolish_names_one_module, abolish_all_reaches_every_module]).

% state(+Module, :Goal, -State): whether Goal runs the clauses of path/2 in Module again.
state(Module, Goal, State) :-
    flag(Module, _, 0), forall(Goal, true), flag(Module, N, N),
    ( N =:= 0 -> State = kept ; State = refilled ).

:- table path/2.
path(X, Y) :- link(X, Y).
path(X, Y) :- path(X, Z), link(Z, Y).

link(oak, hill).
link(hill, tarn).

better(A, B, Best) :- Best is max(A, B).

check(exported_table, Y) :- by_rail(oak, Y).
check(private_table_behind_an_export, Y) :- by_ferry(oak, Y).
check(own_table_of_the_same_name, Y) :- path(oak, Y).
check(qualified_call, Y) :- rail:path(elm, Y).
check(module_known_at_run_time, Module-Y) :- member(Module, [ferry, user]), Goal = path(oak, Y), call(Module:Goal).
check(qualified_and_inner_calls_share_a_table, State) :- state(rail, rail:path(oak, _), State).
check(lattice_joins_in_its_own_module, Fare) :- rail_fare(ash, oak, Fare).
check(exported_grammar_rule, Trip) :- phrase(station(Trip), [ash, then, elm, then, oak]).

:- table journey/2.
journey(X, X).
journey(X, Y) :- journey(X, Z), ( by_rail(Z, Y) ; by_ferry(Z, Y) ).
check(recursion_across_modules, Y) :- journey(elm, Y).

check(closure_runs_in_the_callers_module, Y) :- closure(link, oak, Y).
check(closures_of_two_modules_stay_apart, Y) :- closure(ferry:link, oak, Y).
check(tnot_inside_a_module, X) :- landlocked(X).
check(incremental_inside_a_module, X) :- open_route(elm, isle), landlocked(X).

check(abolish_names_one_module, Rail-Ferry) :-
    forall((rail:path(oak, _) ; ferry:path(oak, _)), true),
    abolish_table_subgoals(rail:path(_, _)),
    state(rail, rail:path(oak, _), Rail), state(ferry, ferry:path(oak, _), Ferry).

check(abolish_all_reaches_every_module, Rail-Ferry) :-
    abolish_all_tables, state(rail, by_rail(oak, _), Rail), state(ferry, by_ferry(oak, _), Ferry).
