% The terminal.

:- module(tty, [tty_clear/0]).

%! tty_clear
%  Clears the screen, if standard output is a terminal.
tty_clear :-
    (   stream_property(Stream, alias(user_output)),
        stream_property(Stream, tty(true))
    ->  write(Stream, '\x1b\[H\x1b\[2J'),
        flush_output(Stream)
    ;   true
    ).
