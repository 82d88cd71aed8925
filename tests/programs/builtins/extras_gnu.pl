% Lesser predicates of GNU Prolog.
% Reference: gprolog

main :-
    forall(goal(Goal), show(Goal)).

goal(Goal) :-
    member(Goal,
           [ for(_, 1, 3), add_linedit_completion(zzb), add_linedit_completion(zza),
             add_linedit_completion('z z'), find_linedit_completion(zz, _)
           ]).

:- include('show.inc').
