% Goals to run when the program ends.

:- module(halting, [at_halt/1, '$run_halt_goals'/0]).

:- meta_predicate at_halt(0).

% The runtime looks for this predicate by name, to learn whether there is anything to run.
:- dynamic(halt_goal/1).

%! at_halt(:Goal)
%  Goal runs when the executable ends, before those given earlier. An embedded engine never runs it.
at_halt(Goal) :-
    must_be(callable, Goal),
    asserta(halt_goal(Goal)).

'$run_halt_goals' :-
    forall(retract(halt_goal(Goal)), ignore(catch(Goal, Ball, print_message(warning, Ball)))).
