% The history of the line editor. Only the toplevel edits lines, so a program's history is a list
% that it can save and load.

:- module(readline, [rl_add_history/1, rl_read_history/1, rl_write_history/1]).

:- dynamic(line/1).

%! rl_add_history(+Line)
%  Adds Line to the history.
rl_add_history(Line) :-
    text_to_string(Line, String),
    assertz(line(String)).

%! rl_read_history(+File)
%  Adds the lines of File to the history.
rl_read_history(File) :-
    read_file_to_string(File, Text, []),
    split_string(Text, '\n', '', Lines),
    forall(( member(Line, Lines), \+ string_length(Line, 0) ), assertz(line(Line))).

%! rl_write_history(+File)
%  Writes the history to File.
rl_write_history(File) :-
    setup_call_cleanup(open(File, write, Stream),
                       forall(line(Line), format(Stream, '~w~n', [Line])),
                       close(Stream)).
