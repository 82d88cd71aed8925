% Tables for dynamic predicates. Those of static ones are built in.

:- module(tabling, [(table)/1, untable/1, abolish_private_tables/0, '$call_tabled'/1]).

:- meta_predicate
    table(:),
    untable(:).

%! table(:Indicators)
%  Calls of these dynamic predicates go through tables from now on. A change to their clauses leaves the tables as they are.
table(Indicators) :-
    forall(indicated(Indicators, user, Module:Head),
           (   set_tabled(Module:Head, true, Home),
               worker(Head, Worker),
               retractall(Home:Worker),
               assertz(Home:(Worker :- '$call_untabled'(Home:Head)))
           )).

%! untable(:Indicators)
%  Undoes table/1, and frees the tables.
untable(Indicators) :-
    forall(indicated(Indicators, user, Module:Head),
           (   set_tabled(Module:Head, false, Home),
               abolish_table_subgoals(Home:Head)
           )).

indicated(Qualified, Outer, Goal) :-
    strip_module(Outer:Qualified, Module, Indicators),
    must_be(nonvar, Indicators),
    (   is_list(Indicators)
    ->  member(Indicator, Indicators),
        indicated(Indicator, Module, Goal)
    ;   Indicators = (First, Rest)
    ->  indicated([First, Rest], Module, Goal)
    ;   ( Indicators = _/_ ; Indicators = _//_ )
    ->  '$pi_head'(Indicators, Head),
        Goal = Module:Head
    ;   type_error(predicate_indicator, Indicators)
    ).

set_tabled(Goal, Flag, Home) :-
    (   '$set_tabled'(Goal, Flag, Home)
    ->  true
    ;   '$pi_head'(Indicator, Goal),
        permission_error(table, static_procedure, Indicator)
    ).

% The name is the one that the loader gives to the worker of a static predicate.
worker(Goal, Worker) :-
    Goal =.. [Name|Arguments],
    atom_concat(Name, ' tabled', Own),
    Worker =.. [Own|Arguments].

'$call_tabled'(Qualified) :-
    strip_module(Qualified, Module, Goal),
    worker(Goal, Worker),
    '$tabled'(Module, Worker, [], false).

%! abolish_private_tables
%  The same as abolish_all_tables/0, since each thread has its own tables.
abolish_private_tables :-
    abolish_all_tables.
