% Messages to the user, as SWI-Prolog's programs print and intercept them.

:- module(messages,
          [print_message/2, print_message_lines/3, message_to_codes/2, message_to_string/2,
           translate_message//1, '$own_error_text'/2]).

%! print_message(+Kind, +Message)
%  Prints Message on standard error, unless Kind is silent or the program's message_hook/3 takes it.
%  The program may give its own messages their words, with prolog:message//1 and prolog:error_message//1.
print_message(Kind, Message) :-
    enter_message(Depth),
    message_lines(Message, Lines),
    (   if_defined(user:message_hook(Message, Kind, Lines))
    ->  true
    ;   (   Kind == silent
        ;   Kind = debug(_)
        )
    ->  true
    ;   flush_output(user_output),
        print_message_lines(user_error, kind(Kind), Lines)
    ),
    b_setval('$message_depth', Depth).

% A hook that prints its own message would take long to fill the memory.
enter_message(Depth) :-
    (   nb_current('$message_depth', Depth)
    ->  true
    ;   Depth = 0
    ),
    (   Depth < 1000
    ->  Deeper is Depth + 1,
        b_setval('$message_depth', Deeper)
    ;   throw(error(resource_error(nesting), print_message/2))
    ).

if_defined(Module:Head) :-
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    call(Module:Head).

message_lines(Message, Lines) :-
    (   var(Message)
    ->  Lines = ['Unknown message: ~q'-[Message]]
    ;   Message = format(Format, Arguments)
    ->  Lines = [Format-Arguments]
    ;   if_defined(prolog:message(Message, Lines, []))
    ->  true
    ;   own_error_lines(Message, Lines)
    ->  true
    ;   Message = error(_, _)
    ->  '$explain_error'(Message, Text),
        Lines = ['~w'-[Text]]
    ;   Lines = ['Unknown message: ~q'-[Message]]
    ).

own_error_lines(error(Formal, _), Lines) :-
    nonvar(Formal),
    if_defined(prolog:error_message(Formal, Lines, [])).

% The program's words for an uncaught error, if it has any.
'$own_error_text'(Ball, Text) :-
    own_error_lines(Ball, _),
    message_to_string(Ball, Text).

%! translate_message(+Message)//
%  The lines of Message, as print_message/2 gives them to a hook.
translate_message(Message, Lines, Rest) :-
    message_lines(Message, Own),
    append(Own, Rest, Lines).

%! print_message_lines(+Stream, +Prefix, +Lines)
%  Prints Lines (formats, Format-Arguments and nl), each after Prefix, which may be kind(Kind).
print_message_lines(Stream, Prefix, Lines) :-
    prefix_text(Prefix, Start),
    format(Stream, '~N~w', [Start]),
    write_pieces(Lines, Stream, Start),
    (   last(Lines, flush)
    ->  flush_output(Stream)
    ;   nl(Stream)
    ).

prefix_text(Prefix, Text) :-
    (   Prefix = kind(Kind)
    ->  (   memberchk(Kind-Text, [error-'ERROR: ', warning-'Warning: ', informational-'% '])
        ->  true
        ;   Text = ''
        )
    ;   format(atom(Text), Prefix, [])
    ).

write_pieces([], _, _).
write_pieces([Piece|Pieces], Stream, Start) :-
    (   Piece == nl
    ->  format(Stream, '~n~w', [Start])
    ;   piece_format(Piece, Format, Arguments),
        format(Stream, Format, Arguments)
    ),
    write_pieces(Pieces, Stream, Start).

piece_format(Format-Arguments, Format, Arguments) :- !.
piece_format(ansi(_, Format, Arguments), Format, Arguments) :- !.
piece_format(url(Place), '~w', [Place]) :- !.
piece_format(flush, '', []) :- !.
piece_format(at_same_line, '', []) :- !.
piece_format(Format, Format, []).

%! message_to_codes(+Message, -Codes)
%  Codes are the words of Message, without a prefix.
message_to_codes(Message, Codes) :-
    message_to_string(Message, String),
    string_codes(String, Codes).

%! message_to_string(+Message, -String)
%  String is the words of Message, without a prefix.
message_to_string(Message, String) :-
    message_lines(Message, Lines),
    with_output_to(string(String), ( current_output(Stream), write_pieces(Lines, Stream, '') )).
