% Events, and goals that listen for them.

:- module(broadcast,
          [ listen/2, listen/3, unlisten/1, unlisten/2, unlisten/3, listening/3, broadcast/1,
            broadcast_request/1
          ]).

:- meta_predicate
    listen(+, :),
    listen(+, +, :),
    unlisten(+, +, :).

% listener(Event, Listener, Module, Goal)
:- dynamic(listener/4).

%! listen(+Event, :Goal)
%  Like listen/3, with the module of Goal as the listener.
listen(Event, Qualified) :-
    strip_module(Qualified, Module, _),
    listen(Module, Event, Qualified).

%! listen(+Listener, +Event, :Goal)
%  Has Goal called for each event that unifies with Event.
listen(Listener, Event, Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   listener(E, L, Module, G),
        E-L-G =@= Event-Listener-Goal
    ->  true
    ;   asserta(listener(Event, Listener, Module, Goal))
    ).

%! unlisten(+Listener)
%  Listener hears nothing more.
unlisten(Listener) :-
    retractall(listener(_, Listener, _, _)).

%! unlisten(+Listener, +Event)
%  Listener no longer hears Event.
unlisten(Listener, Event) :-
    retractall(listener(Event, Listener, _, _)).

%! unlisten(+Listener, +Event, :Goal)
%  Undoes one listen/3.
unlisten(Listener, Event, Qualified) :-
    strip_module(Qualified, Module, Goal),
    retractall(listener(Event, Listener, Module, Goal)).

%! listening(?Listener, ?Event, ?Goal)
%  Listener calls Goal, with its module, for Event.
listening(Listener, Event, Module:Goal) :-
    listener(Event, Listener, Module, Goal).

%! broadcast(+Event)
%  Runs the goal of each listener to Event to its end.
broadcast(Event) :-
    (   broadcast_request(Event),
        fail
    ;   true
    ).

%! broadcast_request(?Event)
%  The goal of a listener to Event succeeds.
broadcast_request(Event) :-
    listener(Event, _, Module, Goal),
    call(Module:Goal).
