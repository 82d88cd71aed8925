% There is no debugger. A program that asks for one is told so, and runs on.

:- module(tracing, [trace/0, debug/0, spy/1, notrace/0, nodebug/0, nospy/1, nospyall/0, leash/1]).

%! trace
%  Warns that there is no debugger.
trace :-
    no_debugger(trace/0).

%! debug
%  Warns that there is no debugger.
debug :-
    no_debugger(debug/0).

%! spy(+Predicate)
%  Warns that there is no debugger.
spy(_) :-
    no_debugger(spy/1).

no_debugger(Indicator) :-
    format(user_error, 'warning: ~w does nothing, since Ferrolog has no debugger~n', [Indicator]).

%! notrace
%  Succeeds: nothing is being traced.
notrace.

%! nodebug
%  Succeeds: nothing is being debugged.
nodebug.

%! nospy(+Predicate)
%  Succeeds: there are no spy points.
nospy(_).

%! nospyall
%  Succeeds: there are no spy points.
nospyall.

%! leash(+Ports)
%  Succeeds: there are no ports to stop at.
leash(_).
