% Assertions, and messages that are switched on by topic.

:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3]).

:- meta_predicate assertion(0).

:- dynamic(enabled/1).

%! assertion(:Goal)
%  Raises assertion_error(Cause, Goal) if Goal fails or raises an error, and undoes its bindings.
assertion(Goal) :-
    (   \+ \+ catch(Goal, error(Formal, Context), refuted(error(Formal, Context), Goal))
    ->  true
    ;   refuted(fail, Goal)
    ).

refuted(Cause, Goal) :-
    throw(error(assertion_error(Cause, Goal), _)).

%! debug(+Topic)
%  Switches on the messages of every topic that unifies with Topic.
debug(Topic) :-
    assertz(enabled(Topic)).

%! nodebug(+Topic)
%  Switches them off again.
nodebug(Topic) :-
    retractall(enabled(Topic)).

%! debugging(?Topic)
%  The messages of Topic are switched on.
debugging(Topic) :-
    enabled(Topic),
    !.

%! debug(+Topic, +Format, +Arguments)
%  Writes a line to standard error, as format/2 would, if Topic is switched on.
debug(Topic, Format, Arguments) :-
    (   debugging(Topic)
    ->  '$seldom',
        write(user_error, '% '),
        format(user_error, Format, Arguments),
        nl(user_error)
    ;   true
    ).
