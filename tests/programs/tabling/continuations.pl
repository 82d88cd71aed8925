% What a call of an unfinished table may stand in, in the default dialect.

:- dynamic(step/2).

% The handler is that of the resumed call.
:- table counted/1.
counted(0).
counted(N) :- catch(( counted(M), next(M, N) ), stop(At), N = stopped(At)).

next(M, _) :- M == 3, throw(stop(M)).
next(M, N) :- integer(M), N is M + 1.

% A cut after the call commits for one answer of it, and spares the other clauses.
:- table first_steps/1.
first_steps(N) :- first_steps(M), member(Step, [2, 5]), N is M + Step, N < 7, !.
first_steps(0).

:- table soft/1.
soft(0).
soft(N) :- ( soft(M) *-> M < 3, N is M + 1 ; fail ).

:- table gathered/1.
gathered(0).
gathered(N) :- findall(M, gathered(M), Ms), length(Ms, N).

% The rule goes while its continuation waits.
:- table walked/1.
walked(N) :- step(_, N).
walked(0) :- retractall(step(_, _)), churn.

churn :-
    forall(between(1, 400, I),
           ( assertz((step(I, X) :- X is I + 1)), step(I, _), retract((step(I, _) :- _)) )),
    garbage_collect_atoms.

% The continuation and the table are all that hold these atoms.
:- table named/1.
named(Name) :- atom_concat(made_, here, Prefix), named(Old), atom_length(Old, 11), atom_concat(Prefix, Old, Name).
named(Name) :- atom_concat(also_, inside, Name).
named(_) :- garbage_collect_atoms, fail.

:- table doubt/0, best(max).
doubt :- tnot(doubt).
best(1) :- doubt.

:- table any/1.
any(_).

show(Goal) :-
    catch(findall(Goal, Goal, Found), error(Error, _), Found = [Error]),
    msort(Found, Sorted),
    \+ \+ ( numbervars(Sorted, 0, _), print(Sorted), nl ).

main :-
    show(counted(_)),
    show(first_steps(_)),
    show(soft(_)),
    show(gathered(_)),
    assertz((step(_, N) :- walked(M), M < 3, N is M + 1)),
    show(walked(_)),
    show(named(_)),
    show(call_delays(doubt, _)),
    show(call_delays(tnot(doubt), _)),
    catch(best(_), error(permission_error(Action, Kind, _), _), ( print(Action-Kind), nl )),
    Cyclic = [a|Cyclic],
    catch(any(Cyclic), error(type_error(Type, _), _), ( print(Type), nl )),
    show(predicate_property(doubt, tabled)),
    show(predicate_property(churn, tabled)).
