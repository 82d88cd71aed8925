% Goals that must succeed exactly once.

:- module(determinism, [($)/1, '$det'/3]).

:- meta_predicate
    $(0),
    '$det'(0, ?, ?).

%! $(:Goal)
%  Goal succeeds and leaves no choicepoint; otherwise a determinism_error is raised.
$(Goal) :-
    strip_module(Goal, _, Plain),
    '$det'(Goal, Plain, goal).

% What the loader makes of `:- det` and of `$` in a body.
'$det'(Goal, Subject, Declaration) :-
    (   call_det(Goal, IsLast),
        (   IsLast == true
        ->  true
        ;   throw(error(determinism_error(Subject, det, nondet, Declaration), _))
        )
    ->  true
    ;   throw(error(determinism_error(Subject, det, fail, Declaration), _))
    ).
