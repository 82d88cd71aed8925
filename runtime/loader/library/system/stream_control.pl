% Other names, from GNU Prolog and SWI-Prolog, for asking about streams and changing them.

:- module(stream_control,
          [ current_stream/1, current_alias/2, current_mirror/2, add_stream_alias/2,
            add_stream_mirror/2, set_stream_type/2, set_stream_eof_action/2, set_stream_buffering/2,
            set_stream_line_column/3, stream_position_data/3, copy_stream_data/2, prompt/2,
            prompt1/1, copy_stream_data/3
          ]).

%! current_stream(?Stream)
%  Stream is open.
current_stream(Stream) :-
    stream_property(Stream, mode(_)).

%! current_alias(?Stream, ?Alias)
%  Alias names Stream.
current_alias(Stream, Alias) :-
    stream_property(Stream, alias(Alias)).

%! current_mirror(?Stream, ?Mirror)
%  What passes through Stream is copied to Mirror.
current_mirror(Stream, Mirror) :-
    stream_property(Stream, mirror(Mirror)).

%! add_stream_alias(+Stream, +Alias)
%  Gives Stream an alias that no other stream has.
add_stream_alias(Stream, Alias) :-
    (   atom(Alias),
        current_alias(Owner, Alias),
        Owner \== Stream,
        \+ current_alias(Owner, Stream)
    ->  throw(error(permission_error(add_alias, source_sink, alias(Alias)), add_stream_alias/2))
    ;   set_stream(Stream, alias(Alias))
    ).

%! add_stream_mirror(+Stream, +Mirror)
%  From now on, what passes through Stream is copied to Mirror.
add_stream_mirror(Stream, Mirror) :-
    set_stream(Stream, mirror(Mirror)).

%! set_stream_type(+Stream, +Type)
%  Makes Stream a `text` or a `binary` stream.
set_stream_type(Stream, Type) :-
    set_stream(Stream, type(Type)).

%! set_stream_eof_action(+Stream, +Action)
%  Sets what reading past the end does: `error`, `eof_code` or `reset`.
set_stream_eof_action(Stream, Action) :-
    set_stream(Stream, eof_action(Action)).

%! set_stream_buffering(+Stream, +Buffering)
%  Sets how output is buffered: `none`, `line` or `block`.
set_stream_buffering(Stream, Buffering) :-
    set_stream(Stream, buffering(Buffering)).

%! set_stream_line_column(+Stream, +Line, +Column)
%  Moves an input stream to a line and column. Fails, without moving, if there is none such.
set_stream_line_column(Stream, Line, Column) :-
    stream_position(Stream, Before),
    set_stream_position(Stream, '$stream_position'(0, 0, 0, 0)),
    (   read_up_to(Stream, Line, Column)
    ->  true
    ;   set_stream_position(Stream, Before),
        fail
    ).

read_up_to(Stream, Line, Column) :-
    (   stream_line_column(Stream, Line, Column)
    ->  true
    ;   \+ get_code(Stream, -1),
        read_up_to(Stream, Line, Column)
    ).

%! stream_position_data(?Field, +Position, -Value)
%  Value is the byte_count, char_count, line_count or line_position of a stream's position.
stream_position_data(byte_count, '$stream_position'(Bytes, _, _, _), Bytes).
stream_position_data(char_count, '$stream_position'(_, Characters, _, _), Characters).
stream_position_data(line_count, '$stream_position'(_, _, Lines, _), Line) :-
    Line is Lines + 1.
stream_position_data(line_position, '$stream_position'(_, _, _, Column), Column).

%! copy_stream_data(+Input, +Output)
%  Copies all that is left of Input to Output.
copy_stream_data(Input, Output) :-
    repeat,
    \+ '$copy_pending'(Input, Output),
    !.

%! copy_stream_data(+Input, +Output, +Length)
%  Copies up to Length characters.
copy_stream_data(Input, Output, Length) :-
    must_be(nonneg, Length),
    (   Length > 0,
        ( stream_property(Input, type(binary)) -> get_byte(Input, Code) ; get_code(Input, Code) ),
        Code >= 0
    ->  ( stream_property(Output, type(binary)) -> put_byte(Output, Code) ; put_code(Output, Code) ),
        Left is Length - 1,
        copy_stream_data(Input, Output, Left)
    ;   true
    ).

%! prompt(-Old, +New)
%  Old is the prompt that was last set, at first ''. Reading never shows it.
prompt(Old, New) :-
    ( nb_current('$prompt', Last) -> Old = Last ; Old = '' ),
    must_be(atomic, New),
    nb_setval('$prompt', New).

%! prompt1(+Prompt)
%  Shows Prompt now, if standard input is a terminal.
prompt1(Prompt) :-
    (   stream_property(user_input, tty(true))
    ->  write(user_output, Prompt)
    ;   true
    ).
