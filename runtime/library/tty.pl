% Clearing the terminal.

:- module(tty, [tty_clear/0]).

%! tty_clear
%  Clears the screen and moves the cursor to its top left corner.
tty_clear :-
    write(user_output, '\33\[H\33\[2J'),
    flush_output(user_output).
