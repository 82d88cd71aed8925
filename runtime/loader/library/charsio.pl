% The older names of library(codesio): here "chars" are character codes.
%
% GNU Prolog has some of these names with the list first. Importing this library chooses these.

:- module(charsio,
          [ format_to_chars/3, write_to_chars/2, atom_to_chars/2, number_to_chars/2,
            with_output_to_chars/2, open_chars_stream/2, format_to_chars/4, write_to_chars/3,
            atom_to_chars/3, number_to_chars/3, with_output_to_chars/3
          ]).

:- meta_predicate
    with_output_to_chars(0, -),
    with_output_to_chars(0, -, ?).

%! format_to_chars(+Format, +Arguments, -Codes)
%  Codes is what format/2 would write.
format_to_chars(Format, Arguments, Codes) :-
    format(codes(Codes), Format, Arguments).

%! write_to_chars(@Term, -Codes)
%  Codes is what write/1 would write.
write_to_chars(Term, Codes) :-
    format(codes(Codes), '~w', [Term]).

%! atom_to_chars(@Term, -Codes)
%  Codes is what write/1 would write.
atom_to_chars(Term, Codes) :-
    format(codes(Codes), '~w', [Term]).

%! number_to_chars(+Number, -Codes)
%  The same as number_codes/2.
number_to_chars(Number, Codes) :-
    number_codes(Number, Codes).

%! with_output_to_chars(:Goal, -Codes)
%  Calls Goal once, and Codes is what it writes.
with_output_to_chars(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).

%! open_chars_stream(+Codes, -Stream)
%  Opens a stream that reads Codes.
open_chars_stream(Codes, Stream) :-
    open_string(Codes, Stream).

%! format_to_chars(+Format, +Arguments, -Codes, ?Tail)
%  Like format_to_chars/3, with Codes ending in Tail.
format_to_chars(Format, Arguments, Codes, Tail) :-
    format(codes(Codes, Tail), Format, Arguments).

%! write_to_chars(@Term, -Codes, ?Tail)
%! atom_to_chars(@Term, -Codes, ?Tail)
%! number_to_chars(+Number, -Codes, ?Tail)
%  Codes is what write/1 would write, ending in Tail.
write_to_chars(Term, Codes, Tail) :-
    format(codes(Codes, Tail), '~w', [Term]).

atom_to_chars(Term, Codes, Tail) :-
    write_to_chars(Term, Codes, Tail).

number_to_chars(Number, Codes, Tail) :-
    must_be(number, Number),
    write_to_chars(Number, Codes, Tail).

%! with_output_to_chars(:Goal, -Codes, ?Tail)
%  Like with_output_to_chars/2, with Codes ending in Tail.
with_output_to_chars(Goal, Codes, Tail) :-
    with_output_to(codes(Codes, Tail), Goal).
