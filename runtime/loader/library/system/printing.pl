% Output that calls back into the program: print/1, format/2's ~p and ~@, with_output_to/2.

:- module(printing,
          [ print/1, print/2, get_print_stream/1, with_output_to/2, sformat/2, sformat/3,
            writef/1, writef/2, swritef/2, swritef/3, term_string/3, write_length/3,
            format_predicate/2, '$format_with_hooks'/4, '$format_with_own'/3, '$write_portrayed'/3
          ]).

:- meta_predicate with_output_to(?, 0), capture(+, ?, 0), format_predicate(+, :), '$format_with_own'(+, :, +).

% own_directive(Code, Module, Name, Count): a predicate that takes Count arguments of a format.
:- dynamic(own_directive/4).

%! print(@Term)
%  Writes Term, letting portray/1 write any part of it that it wants to.
print(Term) :-
    format('~p', [Term]).

%! print(+Stream, @Term)
%  Like print/1, to Stream.
print(Stream, Term) :-
    format(Stream, '~p', [Term]).

%! get_print_stream(-Stream)
%  Stream is where portray/1 should write, which is always the current output.
get_print_stream(Stream) :-
    current_output(Stream).

%! with_output_to(+Sink, :Goal)
%  Runs Goal once, collecting its output in atom(A), string(S), codes(Cs) or chars(Cs).
with_output_to(Sink, Goal) :-
    '$open_capture'(Sink, Stream),
    capture(Stream, Sink, Goal).

capture(Stream, Sink, Goal) :-
    current_output(Before),
    set_output(Stream),
    (   catch(Goal, Ball, (abandon(Stream, Before), throw(Ball)))
    ->  set_output(Before),
        '$close_capture'(Stream, Sink)
    ;   abandon(Stream, Before),
        fail
    ).

abandon(Stream, Before) :-
    set_output(Before),
    close(Stream).

% The writer cannot call goals, so their output is collected first, as '$portrayed'(Text).
'$format_with_hooks'(Sink, Format, Arguments, Uses) :-
    prepare(Uses, Arguments, Prepared),
    '$format'(Sink, Format, Prepared).

prepare([Use|Uses], [Argument|Arguments], [Prepared|Rest]) :-
    !,
    prepare_argument(Use, Argument, Prepared),
    prepare(Uses, Arguments, Rest).
prepare(_, Arguments, Arguments).

prepare_argument(value, Value, Value).
prepare_argument(print, Term, Portrayed) :-
    portray_all(Term, Portrayed).
prepare_argument(goal(Module), Goal, '$portrayed'(Text)) :-
    with_output_to(atom(Text), \+ \+ Module:Goal).

'$write_portrayed'(Stream, Term, Options) :-
    portray_all(Term, Portrayed),
    '$write_term'(Stream, Portrayed, Options).

portray_all(Term, Portrayed) :-
    (   current_predicate(user:portray/1),
        acyclic_term(Term)
    ->  portray_term(Term, Portrayed)
    ;   Portrayed = Term
    ).

portray_term(Term, Portrayed) :-
    (   var(Term)
    ->  Portrayed = Term
    ;   Hook =.. [portray, Term],
        '$open_portrayal'(Stream),
        capture(Stream, atom(Text), \+ \+ user:Hook)
    ->  Portrayed = '$portrayed'(Text)
    ;   Term = [_|_]
    ->  portray_elements(Term, Portrayed)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        portray_elements(Arguments, Parts),
        compound_name_arguments(Portrayed, Name, Parts)
    ;   Portrayed = Term
    ).

portray_elements(List, Parts) :-
    (   List == []
    ->  Parts = []
    ;   nonvar(List),
        List = [Element|Elements]
    ->  Parts = [Part|Rest],
        portray_term(Element, Part),
        portray_elements(Elements, Rest)
    ;   portray_term(List, Parts)
    ).

%! sformat(-String, +Format)
%  String is what format/1 would write.
sformat(String, Format) :-
    format(string(String), Format, []).

%! sformat(-String, +Format, +Arguments)
%  String is what format/2 would write.
sformat(String, Format, Arguments) :-
    format(string(String), Format, Arguments).

%! term_string(?Term, ?String, +Options)
%  Like term_string/2, with the options of read_term/2 or of write_term/2.
term_string(Term, String, Options) :-
    (   var(String)
    ->  with_output_to(string(String), write_term(Term, [quoted(true)|Options]))
    ;   read_term_from_atom(String, Term, Options)
    ).

%! write_length(@Term, -Length, +Options)
%  Length is the number of characters that write_term/2 would write. Fails beyond the option max_length(Most).
write_length(Term, Length, Options) :-
    select_option(max_length(Most), Options, Writing, inf),
    with_output_to(string(String), write_term(Term, Writing)),
    string_length(String, Length),
    Length =< Most.

%! writef(+Format)
%  Like writef/2, without arguments.
writef(Format) :-
    writef(Format, []).

%! writef(+Format, +Arguments)
%  Writes Format, with an argument for each %w, %d, %p, %q, %n, %s, %r, %Nl, %Nr and %Nc.
writef(Format, Arguments) :-
    format(chars(Characters), '~s', [Format]),
    writef_characters(Characters, Arguments).

%! swritef(-String, +Format)
%  String is what writef/1 would write.
swritef(String, Format) :-
    swritef(String, Format, []).

%! swritef(-String, +Format, +Arguments)
%  String is what writef/2 would write.
swritef(String, Format, Arguments) :-
    with_output_to(string(String), writef(Format, Arguments)).

writef_characters([], _).
writef_characters([First|Characters], Arguments) :-
    (   First == '%',
        writef_directive(Characters, Rest, Arguments, Unused)
    ->  true
    ;   First == (\),
        writef_escape(Characters, Rest, Character)
    ->  put_char(Character),
        Unused = Arguments
    ;   put_char(First),
        Rest = Characters,
        Unused = Arguments
    ),
    writef_characters(Rest, Unused).

writef_directive([f|Rest], Rest, Arguments, Arguments) :-
    flush_output.
writef_directive([r|Rest], Rest, [Term, Times|Arguments], Arguments) :-
    forall(between(1, Times, _), write(Term)).
writef_directive([Letter|Rest], Rest, [Term|Arguments], Arguments) :-
    writef_format(Letter, Format),
    format(Format, [Term]).
writef_directive(Characters, Rest, [Term|Arguments], Arguments) :-
    leading_number(Characters, [Letter|Rest], Width),
    writef_alignment(Letter, Format),
    format(atom(Text), Format, [Term, Width]),
    write(Text).

writef_format(w, '~w').
writef_format(d, '~w').
writef_format(t, '~p').
writef_format(p, '~p').
writef_format(q, '~q').
writef_format(n, '~c').
writef_format(s, '~s').

writef_alignment(l, '~w~t~*|').
writef_alignment('L', '~w~t~*|').
writef_alignment(r, '~t~w~*|').
writef_alignment('R', '~t~w~*|').
writef_alignment(c, '~t~w~t~*|').
writef_alignment('C', '~t~w~t~*|').

writef_escape([n|Rest], Rest, '\n').
writef_escape([l|Rest], Rest, '\n').
writef_escape([r|Rest], Rest, '\r').
writef_escape([t|Rest], Rest, '\t').
writef_escape([\|Rest], Rest, \).
writef_escape(['%'|Rest], Rest, '%').
writef_escape(Characters, Rest, Character) :-
    leading_number(Characters, Rest, Code),
    char_code(Character, Code).

leading_number(Characters, Rest, Number) :-
    leading_digits(Characters, Rest, Digits),
    Digits = [_|_],
    number_chars(Number, Digits).

leading_digits([Digit|Characters], Rest, [Digit|Digits]) :-
    Digit @>= '0',
    Digit @=< '9',
    !,
    leading_digits(Characters, Rest, Digits).
leading_digits(Rest, Rest, []).

%! format_predicate(+Letter, :Head)
%  Has a letter that is no directive of format/2 call the predicate of Head: with the numeric
%  argument or `default`, and then with arguments of the format.
format_predicate(Letter, Qualified) :-
    ( integer(Letter) -> Code = Letter ; char_code(Letter, Code) ),
    ( '$is_format_directive'(Code) -> permission_error(redefine, format_directive, Letter) ; true ),
    strip_module(Qualified, Module, Head),
    must_be(compound, Head),
    functor(Head, Name, Arity),
    Count is Arity - 1,
    retractall(own_directive(Code, _, _, _)),
    assertz(own_directive(Code, Module, Name, Count)).

% Each of the program's own directives becomes `~@`.
'$format_with_own'(Sink, Qualified, Arguments) :-
    strip_module(Qualified, Module, Format),
    text_to_string(Format, String),
    string_codes(String, Codes),
    (   phrase(without_own(Arguments, Plain, Others), Codes)
    ->  format(Sink, Module:Plain, Others)
    ;   '$format'(Sink, Format, Arguments)
    ).

without_own(Arguments, Plain, Others) -->
    (   "~"
    ->  numeric_argument(Spelling, Number, Arguments, Left),
        [Code],
        {   own_directive(Code, Module, Name, Count)
        ->  length(Taken, Count),
            append(Taken, Later, Left),
            Goal =.. [Name, Number|Taken],
            Plain = [0'~, 0'@|MorePlain],
            Others = [Module:Goal|MoreOthers]
        ;   '$is_format_directive'(Code),
            ( memberchk(Code, "~nNt|+") -> Count = 0 ; Code =:= 0'W -> Count = 2 ; Count = 1 ),
            length(Taken, Count),
            append(Taken, Later, Left),
            append([0'~|Spelling], [Code|MorePlain], Plain),
            append(Taken, MoreOthers, Others)
        },
        without_own(Later, MorePlain, MoreOthers)
    ;   [Code]
    ->  { Plain = [Code|MorePlain] },
        without_own(Arguments, MorePlain, Others)
    ;   { Plain = [], Others = Arguments }
    ).

numeric_argument(Spelling, Number, Arguments, Left) -->
    (   "*"
    ->  { Arguments = [Number|Left], number_codes(Number, Spelling) }
    ;   { Left = Arguments },
        (   "`", [Number]
        ->  { Spelling = [0'`, Number] }
        ;   digits(Spelling),
            { Spelling == [] -> Number = default ; number_codes(Number, Spelling) }
        )
    ).
