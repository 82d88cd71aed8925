% A recursion without a base case ends in a resource error, whatever lies around its call.

cut(N) :- M is N + 1, cut(M), !.
caught(N) :- M is N + 1, catch(caught(M), other, true).
tested(N) :- M is N + 1, ( tested(M) -> true ; true ).
counted(N) :- M is N + 1, aggregate_all(count, counted(M), _).

main :-
    report(cut(0)),
    report(caught(0)),
    report(tested(0)),
    report(counted(0)).

report(Goal) :-
    catch(( Goal -> Outcome = yes ; Outcome = no ), error(resource_error(_), _), Outcome = resource_error),
    functor(Goal, Name, _),
    format('~w ~w~n', [Name, Outcome]).

% Calls that the compiler can see, so that each gets a specialised version.
modes :- write(never), cut(0), caught(0), tested(0), counted(0).
