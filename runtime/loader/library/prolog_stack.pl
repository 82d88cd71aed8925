% Backtraces. Only the message for an uncaught error has one, so those that a program asks for are empty.

:- module(prolog_stack, [get_prolog_backtrace/2, get_prolog_backtrace/3, print_prolog_backtrace/2, backtrace/1]).

%! get_prolog_backtrace(+Depth, -Frames)
%  Frames is the empty list.
get_prolog_backtrace(Depth, []) :-
    must_be(nonneg, Depth).

%! get_prolog_backtrace(+Depth, -Frames, +Options)
%  The same as get_prolog_backtrace/2.
get_prolog_backtrace(Depth, Frames, _) :-
    get_prolog_backtrace(Depth, Frames).

%! print_prolog_backtrace(+Stream, +Frames)
%  Says that there are no frames to show.
print_prolog_backtrace(Stream, Frames) :-
    must_be(list, Frames),
    format(Stream, '~N(Ferrolog keeps no backtrace)~n', []).

%! backtrace(+Depth)
%  Says so on standard error.
backtrace(Depth) :-
    get_prolog_backtrace(Depth, Frames),
    print_prolog_backtrace(user_error, Frames).
