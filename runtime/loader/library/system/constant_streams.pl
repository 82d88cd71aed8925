% GNU Prolog's input from, and output to, atoms and lists.

:- module(constant_streams,
          [ open_input_atom_stream/2, close_input_atom_stream/1, open_output_atom_stream/1,
            close_output_atom_stream/2, read_from_atom/2, read_token_from_atom/2,
            write_term_to_atom/3, write_to_atom/2, writeq_to_atom/2, write_canonical_to_atom/2,
            print_to_atom/2, display_to_atom/2, format_to_atom/3, open_input_chars_stream/2,
            close_input_chars_stream/1, open_output_chars_stream/1, close_output_chars_stream/2,
            read_term_from_chars/3, read_from_chars/2, read_token_from_chars/2,
            write_term_to_chars/3, write_to_chars/2, writeq_to_chars/2,
            write_canonical_to_chars/2, print_to_chars/2, display_to_chars/2, format_to_chars/3,
            open_input_codes_stream/2, close_input_codes_stream/1, open_output_codes_stream/1,
            close_output_codes_stream/2, read_term_from_codes/3, read_from_codes/2,
            read_token_from_codes/2, write_term_to_codes/3, write_to_codes/2, writeq_to_codes/2,
            write_canonical_to_codes/2, print_to_codes/2, display_to_codes/2, format_to_codes/3
          ]).

%! open_input_atom_stream(+Atom, -Stream)
%  Opens a stream that reads an atom.
open_input_atom_stream(Atom, Stream) :-
    open_string(Atom, Stream).

%! close_input_atom_stream(+Stream)
%  Closes a stream that reads an atom.
close_input_atom_stream(Stream) :-
    close(Stream).

%! open_output_atom_stream(-Stream)
%  Opens a stream that collects an atom.
open_output_atom_stream(Stream) :-
    '$open_capture'(atom(_), Stream).

%! close_output_atom_stream(+Stream, -Atom)
%  Closes such a stream; Atom is what it collected.
close_output_atom_stream(Stream, Atom) :-
    '$close_capture'(Stream, atom(Atom)).

%! read_from_atom(+Atom, -Term)
%  Like read/1, from an atom.
read_from_atom(Atom, Term) :-
    read_term_from_atom(Atom, Term, []).

%! read_token_from_atom(+Atom, -Token)
%  Token is the first token of an atom.
read_token_from_atom(Atom, Token) :-
    first_token(Atom, Token).

%! write_term_to_atom(-Atom, @Term, +Options)
%  Like write_term/2, to an atom.
write_term_to_atom(Atom, Term, Options) :-
    with_output_to(atom(Atom), write_term(Term, Options)).

%! write_to_atom(-Atom, @Term)
%  Like write/1, to an atom.
write_to_atom(Atom, Term) :-
    format(atom(Atom), '~w', [Term]).

%! writeq_to_atom(-Atom, @Term)
%  Like writeq/1, to an atom.
writeq_to_atom(Atom, Term) :-
    format(atom(Atom), '~q', [Term]).

%! write_canonical_to_atom(-Atom, @Term)
%  Like write_canonical/1, to an atom.
write_canonical_to_atom(Atom, Term) :-
    format(atom(Atom), '~k', [Term]).

%! print_to_atom(-Atom, @Term)
%  Like print/1, to an atom.
print_to_atom(Atom, Term) :-
    format(atom(Atom), '~p', [Term]).

%! display_to_atom(-Atom, @Term)
%  Like display/1, to an atom.
display_to_atom(Atom, Term) :-
    write_term_to_atom(Atom, Term, [ignore_ops(true)]).

%! format_to_atom(-Atom, +Format, +Arguments)
%  Like format/2, to an atom.
format_to_atom(Atom, Format, Arguments) :-
    format(atom(Atom), Format, Arguments).

%! open_input_chars_stream(+Chars, -Stream)
%  Opens a stream that reads a list of characters.
open_input_chars_stream(Chars, Stream) :-
    open_string(Chars, Stream).

%! close_input_chars_stream(+Stream)
%  Closes a stream that reads a list of characters.
close_input_chars_stream(Stream) :-
    close(Stream).

%! open_output_chars_stream(-Stream)
%  Opens a stream that collects a list of characters.
open_output_chars_stream(Stream) :-
    '$open_capture'(chars(_), Stream).

%! close_output_chars_stream(+Stream, -Chars)
%  Closes such a stream; Chars is what it collected.
close_output_chars_stream(Stream, Chars) :-
    '$close_capture'(Stream, chars(Chars)).

%! read_term_from_chars(+Chars, -Term, +Options)
%  Like read_term/2, from a list of characters.
read_term_from_chars(Chars, Term, Options) :-
    atom_chars(Atom, Chars),
    read_term_from_atom(Atom, Term, Options).

%! read_from_chars(+Chars, -Term)
%  Like read/1, from a list of characters.
read_from_chars(Chars, Term) :-
    read_term_from_chars(Chars, Term, []).

%! read_token_from_chars(+Chars, -Token)
%  Token is the first token of a list of characters.
read_token_from_chars(Chars, Token) :-
    first_token(Chars, Token).

%! write_term_to_chars(-Chars, @Term, +Options)
%  Like write_term/2, to a list of characters.
write_term_to_chars(Chars, Term, Options) :-
    with_output_to(chars(Chars), write_term(Term, Options)).

%! write_to_chars(-Chars, @Term)
%  Like write/1, to a list of characters. Under `swi`, as in library(charsio).
write_to_chars(Chars, Term) :-
    (   '$dialect'(swi)
    ->  charsio:write_to_chars(Chars, Term)
    ;   format(chars(Chars), '~w', [Term])
    ).

%! writeq_to_chars(-Chars, @Term)
%  Like writeq/1, to a list of characters.
writeq_to_chars(Chars, Term) :-
    format(chars(Chars), '~q', [Term]).

%! write_canonical_to_chars(-Chars, @Term)
%  Like write_canonical/1, to a list of characters.
write_canonical_to_chars(Chars, Term) :-
    format(chars(Chars), '~k', [Term]).

%! print_to_chars(-Chars, @Term)
%  Like print/1, to a list of characters.
print_to_chars(Chars, Term) :-
    format(chars(Chars), '~p', [Term]).

%! display_to_chars(-Chars, @Term)
%  Like display/1, to a list of characters.
display_to_chars(Chars, Term) :-
    write_term_to_chars(Chars, Term, [ignore_ops(true)]).

%! format_to_chars(-Chars, +Format, +Arguments)
%  Like format/2, to a list of characters. Under `swi`, as in library(charsio).
format_to_chars(Chars, Format, Arguments) :-
    (   '$dialect'(swi)
    ->  charsio:format_to_chars(Chars, Format, Arguments)
    ;   format(chars(Chars), Format, Arguments)
    ).

%! open_input_codes_stream(+Codes, -Stream)
%  Opens a stream that reads a list of codes.
open_input_codes_stream(Codes, Stream) :-
    open_string(Codes, Stream).

%! close_input_codes_stream(+Stream)
%  Closes a stream that reads a list of codes.
close_input_codes_stream(Stream) :-
    close(Stream).

%! open_output_codes_stream(-Stream)
%  Opens a stream that collects a list of codes.
open_output_codes_stream(Stream) :-
    '$open_capture'(codes(_), Stream).

%! close_output_codes_stream(+Stream, -Codes)
%  Closes such a stream; Codes is what it collected.
close_output_codes_stream(Stream, Codes) :-
    '$close_capture'(Stream, codes(Codes)).

%! read_term_from_codes(+Codes, -Term, +Options)
%  Like read_term/2, from a list of codes.
read_term_from_codes(Codes, Term, Options) :-
    atom_codes(Atom, Codes),
    read_term_from_atom(Atom, Term, Options).

%! read_from_codes(+Codes, -Term)
%  Like read/1, from a list of codes.
read_from_codes(Codes, Term) :-
    read_term_from_codes(Codes, Term, []).

%! read_token_from_codes(+Codes, -Token)
%  Token is the first token of a list of codes.
read_token_from_codes(Codes, Token) :-
    first_token(Codes, Token).

%! write_term_to_codes(-Codes, @Term, +Options)
%  Like write_term/2, to a list of codes. Under `swi`, as in library(codesio).
write_term_to_codes(Codes, Term, Options) :-
    (   '$dialect'(swi)
    ->  codesio:write_term_to_codes(Codes, Term, Options)
    ;   with_output_to(codes(Codes), write_term(Term, Options))
    ).

%! write_to_codes(-Codes, @Term)
%  Like write/1, to a list of codes. Under `swi`, as in library(codesio).
write_to_codes(Codes, Term) :-
    (   '$dialect'(swi)
    ->  codesio:write_to_codes(Codes, Term)
    ;   format(codes(Codes), '~w', [Term])
    ).

%! writeq_to_codes(-Codes, @Term)
%  Like writeq/1, to a list of codes.
writeq_to_codes(Codes, Term) :-
    format(codes(Codes), '~q', [Term]).

%! write_canonical_to_codes(-Codes, @Term)
%  Like write_canonical/1, to a list of codes.
write_canonical_to_codes(Codes, Term) :-
    format(codes(Codes), '~k', [Term]).

%! print_to_codes(-Codes, @Term)
%  Like print/1, to a list of codes.
print_to_codes(Codes, Term) :-
    format(codes(Codes), '~p', [Term]).

%! display_to_codes(-Codes, @Term)
%  Like display/1, to a list of codes.
display_to_codes(Codes, Term) :-
    write_term_to_codes(Codes, Term, [ignore_ops(true)]).

%! format_to_codes(-Codes, +Format, +Arguments)
%  Like format/2, to a list of codes. Under `swi`, as in library(codesio).
format_to_codes(Codes, Format, Arguments) :-
    (   '$dialect'(swi)
    ->  codesio:format_to_codes(Codes, Format, Arguments)
    ;   format(codes(Codes), Format, Arguments)
    ).

first_token(Text, Token) :-
    setup_call_cleanup(open_string(Text, Stream), read_token(Stream, Token), close(Stream)).
