% Showing the ports of a traced goal, and taking the user's keys there.
%
% A goal is described by box(Goal, Module, Depth, Names, Parent). Names are those of the clause that
% it is written in, and Parent is the box of that clause's call, or none.

:- module(trace_ports, ['$trace_port'/2, '$trace_clause'/2, '$trace_name'/2, '$trace_text'/3]).

%! '$trace_name'(+Term, +Names)
%  Each variable of Term has a name from now on: if possible, the one in Names.
'$trace_name'(Term, Names) :-
    given_names(Given),
    '$name_variables'(Term, Names, Given, All),
    b_setval('$trace_names', All).

%! '$trace_text'(+Term, +Prefix, -Text)
'$trace_text'(Term, Prefix, Text) :-
    given_names(Given),
    '$named_text'(Term, Given, Prefix, Text).

given_names(Given) :-
    (   nb_current('$trace_names', Known)
    ->  Given = Known
    ;   Given = []
    ).

%! '$trace_port'(+Port, +Box)
%  Throws '$trace_action'(retry) or '$trace_action'(fail) if the user asks for that.
'$trace_port'(Port, Box) :-
    Box = box(Goal, _, Depth, Names, _),
    (   '$trace_stops'(Goal, Depth, Reason)
    ->  '$trace_name'(Goal, Names),
        '$trace_stream'(Stream),
        (   Stream == user_error,
            ( Reason == spied ; '$trace_leashed'(Port) )
        ->  ask(Port, Box)
        ;   show(Port, Box, '\n')
        )
    ;   true
    ).

%! '$trace_clause'(+Module, +Clause)
%  Shows a rule that is about to be tried, to a user who is stepping through it.
'$trace_clause'(Module, Clause) :-
    (   '$trace_mode'(creep),
        '$trace_stream'(user_error),
        Clause = _-(_ :- Body),
        Body \== true,
        '$clause_place'(Module, Clause, Place, Text),
        Text \== ''
    ->  format(user_error, '      ~w: ~w~n', [Place, Text])
    ;   true
    ).

show(Port, Box, End) :-
    title(Port, Title),
    described(Box, Depth, Text),
    '$trace_stream'(Stream),
    (   ( Stream == user_output ; stream_property(user_output, tty(true)) )
    ->  format(user_output, '~N', [])
    ;   true
    ),
    format(Stream, '~w: (~d) ~w~w', [Title, Depth, Text, End]).

described(box(Goal, Module, Depth, _, _), Depth, Text) :-
    (   Module \== user,
        \+ predicate_property(Module:Goal, built_in)
    ->  '$trace_text'(Module:Goal, '_', Text)
    ;   '$trace_text'(Goal, '_', Text)
    ).

title(call, 'Call').
title(exit, 'Exit').
title(redo, 'Redo').
title(fail, 'Fail').
title(exception, 'Exception').

ask(Port, Box) :-
    show(Port, Box, ' ? '),
    get_single_char(Code),
    (   action(Code, Chosen)
    ->  Action = Chosen
    ;   Action = help
    ),
    format(user_error, '~w~n', [Action]),
    act(Action, Port, Box).

action(Code, creep) :-
    memberchk(Code, [-1, 10, 13, 32, 0'c]).
action(4, abort).
action(0's, skip).
action(0'l, leap).
action(0'r, retry).
action(0'f, fail).
action(0'g, goals).
action(0'a, abort).
action(0'n, nodebug).
action(0'+, spy).
action(0'-, nospy).
action(0'L, listing).
action(0'., listing).
action(0'w, write).
action(0'e, exit).

act(creep, _, _) :-
    '$set_trace_mode'(creep).
act(skip, Port, box(_, _, Depth, _, _)) :-
    (   memberchk(Port, [call, redo])
    ->  '$set_trace_mode'(skip(Depth))
    ;   '$set_trace_mode'(creep)
    ).
act(leap, _, _) :-
    '$set_trace_mode'(leap).
act(retry, _, _) :-
    '$set_trace_mode'(creep),
    throw('$trace_action'(retry)).
act(fail, Port, _) :-
    '$set_trace_mode'(creep),
    (   Port == fail
    ->  true
    ;   throw('$trace_action'(fail))
    ).
act(abort, _, _) :-
    abort.
act(exit, _, _) :-
    halt.
act(nodebug, _, _) :-
    nodebug.
act(goals, Port, Box) :-
    show_goals(Box),
    ask(Port, Box).
act(spy, Port, Box) :-
    indicator(Box, Indicator),
    spy(Indicator),
    ask(Port, Box).
act(nospy, Port, Box) :-
    indicator(Box, Indicator),
    nospy(Indicator),
    ask(Port, Box).
act(listing, Port, Box) :-
    indicator(Box, Indicator),
    arg(2, Box, Module),
    with_output_to(atom(Text), catch(listing(Module:Indicator), error(_, _), true)),
    write(user_error, Text),
    ask(Port, Box).
act(write, Port, Box) :-
    arg(1, Box, Goal),
    format(user_error, '      ~q~n', [Goal]),
    ask(Port, Box).
act(help, Port, Box) :-
    forall(help_line(Line), format(user_error, '      ~w~n', [Line])),
    ask(Port, Box).

indicator(box(Goal, _, _, _, _), Indicator) :-
    '$trace_indicator'(Goal, Indicator).

show_goals(none).
show_goals(box(Goal, Module, Depth, Names, Parent)) :-
    '$trace_name'(Goal, Names),
    described(box(Goal, Module, Depth, Names, Parent), Depth, Text),
    format(user_error, '      (~d) ~w~n', [Depth, Text]),
    show_goals(Parent).

help_line('c, space, Enter  creep to the next port     g  goals that are open').
help_line('s  skip to the end of this goal             L  listing of this predicate').
help_line('l  leap to the next spy point               w  write the goal in full').
help_line('r  retry this goal from its call            +  spy on it; - stops that').
help_line('f  fail this goal                           n  nodebug: run on untraced').
help_line('a  abort the query                          e  exit Ferrolog').
