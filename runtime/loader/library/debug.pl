% Assertions, and messages that are switched on by topic.

:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3, debugging/2]).

:- meta_predicate assertion(0).

:- dynamic(enabled/2).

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
%  Switches on the messages of every topic that unifies with Topic. `Topic > Target` sends them to a
%  stream, or to the end of a file.
debug(Request) :-
    (   nonvar(Request),
        Request = (Topic > Target)
    ->  ( is_stream(Target) -> Stream = Target ; open(Target, append, Stream, [buffering(line)]) )
    ;   Topic = Request,
        Stream = user_error
    ),
    retractall(enabled(Topic, Stream)),
    assertz(enabled(Topic, Stream)).

%! nodebug(+Topic)
%  Switches them off again.
nodebug(Topic) :-
    retractall(enabled(Topic, _)).

%! debugging(?Topic)
%  The messages of Topic are switched on.
debugging(Topic) :-
    enabled(Topic, _),
    !.

%! debug(+Topic, +Format, +Arguments)
%  Writes a line to standard error, as format/2 would, if Topic is switched on.
debug(Topic, Format, Arguments) :-
    (   debugging(Topic)
    ->  '$seldom',
        forall(distinct(Stream, enabled(Topic, Stream)),
               ( write(Stream, '% '), format(Stream, Format, Arguments), nl(Stream) ))
    ;   true
    ).

%! debugging(+Topic, ?Bool)
%  Bool says whether the messages of Topic are switched on.
debugging(Topic, Bool) :-
    ( debugging(Topic) -> Bool = true ; Bool = false ).
