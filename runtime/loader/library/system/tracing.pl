% The tracer's commands. It stops at the ports of a goal: `call`, `exit`, `redo`, `fail` and `exception`.

:- module(tracing,
          [ trace/0, notrace/0, debug/0, nodebug/0, debugging/0, spy/1, nospy/1, nospyall/0, leash/1,
            '$trace_everything'/0, '$trace_start'/0, '$trace_mode'/1, '$set_trace_mode'/1,
            '$trace_resume'/0, '$trace_stops'/3, '$trace_leashed'/1, '$trace_stream'/1,
            '$trace_indicator'/2
          ]).

:- dynamic(setting/1).                  % trace or debug: how each query starts
:- dynamic(mode/1).                     % creep, leap or skip(Depth): how this one goes on
:- dynamic(spied/2).
:- dynamic(unleashed/1).
:- dynamic(prints_as_result/0).

%! trace
%  Shows every port from here on, and waits for a key at those that are leashed.
trace :-
    choose(trace).

%! debug
%  Shows only the ports of predicates with a spy point.
debug :-
    choose(debug).

%! notrace
%  Switches the tracer off. Spy points are kept.
notrace :-
    nodebug.

%! nodebug
%  The same as notrace/0.
nodebug :-
    retractall(setting(_)),
    retractall(mode(_)),
    '$set_tracing'(0).

choose(Setting) :-
    retractall(setting(_)),
    assertz(setting(Setting)),
    '$trace_start'.

%! debugging
%  Says whether the tracer is on, where its spy points are, and which ports are leashed.
debugging :-
    (   setting(Setting)
    ->  true
    ;   Setting = off
    ),
    findall(Name/Arity, spied(Name, Arity), Points),
    findall(Port, ( port(Port), '$trace_leashed'(Port) ), Ports),
    format('tracer: ~w~nspy points: ~q~nleashed: ~w~n', [Setting, Points, Ports]).

%! spy(+Predicates)
%  Sets a spy point on `Name`, `Name/Arity`, `Name//Arity` or a list of them, and switches the tracer on.
spy(Predicates) :-
    forall(named(Predicates, Name, Arity), add_spy_points(Name, Arity)),
    (   setting(_)
    ->  '$trace_resume'
    ;   debug
    ).

add_spy_points(Name, Arity) :-
    (   \+ current_predicate(_:Name/Arity)
    ->  format(user_error, 'warning: the program has no predicate ~q to spy on~n', [Name])
    ;   forall(( current_predicate(_:Name/Arity), \+ spied(Name, Arity) ), assertz(spied(Name, Arity)))
    ).

%! nospy(+Predicates)
%  Removes the spy points on such predicates.
nospy(Predicates) :-
    forall(named(Predicates, Name, Arity), retractall(spied(Name, Arity))),
    '$trace_resume'.

%! nospyall
%  Removes every spy point.
nospyall :-
    retractall(spied(_, _)),
    '$trace_resume'.

named(Predicates, Name, Arity) :-
    must_be(nonvar, Predicates),
    (   is_list(Predicates)
    ->  member(Predicate, Predicates),
        named(Predicate, Name, Arity)
    ;   Predicates = _:Predicate
    ->  named(Predicate, Name, Arity)
    ;   Predicates = Named/Arity
    ->  named(Named, Name, _)
    ;   Predicates = Named//Shown
    ->  must_be(nonneg, Shown),
        Arity is Shown + 2,
        named(Named, Name, _)
    ;   atom(Predicates)
    ->  Name = Predicates
    ;   type_error(predicate_indicator, Predicates)
    ).

%! leash(+Ports)
%  Chooses the ports at which the tracer waits: a port, a list, or `full`, `tight`, `half`, `loose` or
%  `none`. `+Ports` adds to them and `-Ports` takes away.
leash(Ports) :-
    must_be(nonvar, Ports),
    (   is_list(Ports)
    ->  Changes = Ports
    ;   Changes = [Ports]
    ),
    findall(Change, ( member(Given, Changes), leash_change(Given, Change) ), Steps),
    (   ( Changes == [] ; member(Given, Changes), atom(Given) )
    ->  forall(port(Port), change_leash(-Port))
    ;   true
    ),
    forall(member(Step, Steps), change_leash(Step)).

leash_change(Given, Change) :-
    must_be(nonvar, Given),
    (   Given = -Name
    ->  Change = -Port
    ;   Given = +Name
    ->  Change = +Port
    ;   Name = Given,
        Change = +Port
    ),
    must_be(atom, Name),
    (   ports(Name, Ports)
    ->  member(Port, Ports)
    ;   domain_error(leash_mode, Name)
    ).

change_leash(+Port) :-
    retractall(unleashed(Port)).
change_leash(-Port) :-
    retractall(unleashed(Port)),
    assertz(unleashed(Port)).

port(Port) :-
    member(Port, [call, exit, redo, fail, exception]).

ports(Port, [Port]) :-
    port(Port).
ports(full, [call, exit, redo, fail, exception]).
ports(all, [call, exit, redo, fail, exception]).
ports(tight, [call, redo, fail, exception]).
ports(half, [call, redo]).
ports(loose, [call]).
ports(none, []).
ports(unify, []).

%! '$trace_everything'
%  For `ferrolog trace`: every port goes to standard output, and none waits.
'$trace_everything' :-
    assertz(prints_as_result),
    leash(none),
    trace.

%! '$trace_start'
%  A query begins.
'$trace_start' :-
    (   setting(trace)
    ->  '$set_trace_mode'(creep)
    ;   setting(debug)
    ->  '$set_trace_mode'(leap)
    ;   true
    ).

%! '$trace_mode'(-Mode)
%  Fails if no port can be shown until the program asks for one.
'$trace_mode'(Mode) :-
    mode(Mode),
    (   Mode == leap
    ->  once(spied(_, _))
    ;   true
    ).

%! '$set_trace_mode'(+Mode)
'$set_trace_mode'(Mode) :-
    retractall(mode(_)),
    assertz(mode(Mode)),
    '$trace_resume'.

%! '$trace_resume'
%  Has the program's calls handed to the tracer, if the mode needs them.
'$trace_resume' :-
    (   '$trace_mode'(_)
    ->  '$set_tracing'(2)
    ;   setting(trace)
    ->  '$set_tracing'(1)
    ;   '$set_tracing'(0)
    ).

%! '$trace_stops'(+Goal, +Depth, -Reason)
%  A port of Goal is to be shown.
'$trace_stops'(Goal, Depth, Reason) :-
    mode(Mode),
    (   Mode = skip(Skipped)
    ->  Depth =< Skipped,
        '$set_trace_mode'(creep),
        Reason = creeping
    ;   '$trace_indicator'(Goal, Name/Arity),
        spied(Name, Arity)
    ->  Reason = spied
    ;   Mode == creep,
        Reason = creeping
    ).

%! '$trace_indicator'(+Goal, -Indicator)
'$trace_indicator'(Goal, Name/Arity) :-
    (   compound(Goal)
    ->  compound_name_arity(Goal, Name, Arity)
    ;   Name = Goal,
        Arity = 0
    ).

%! '$trace_leashed'(+Port)
'$trace_leashed'(Port) :-
    \+ unleashed(Port).

%! '$trace_stream'(-Stream)
'$trace_stream'(Stream) :-
    (   prints_as_result
    ->  Stream = user_output
    ;   Stream = user_error
    ).
