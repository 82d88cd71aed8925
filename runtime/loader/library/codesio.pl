% Writing to and reading from lists of codes, with the argument order of SWI-Prolog and SICStus.
%
% GNU Prolog has some of these names with the list first. Importing this library chooses these.

:- module(codesio,
          [ format_to_codes/3, format_to_codes/4, write_to_codes/2, write_to_codes/3,
            write_term_to_codes/3, with_output_to_codes/2, with_output_to_codes/3,
            open_codes_stream/2, write_term_to_codes/4
          ]).

:- meta_predicate
    with_output_to_codes(0, -),
    with_output_to_codes(0, -, ?).

%! format_to_codes(+Format, +Arguments, -Codes)
%  Codes is what format/2 would write.
format_to_codes(Format, Arguments, Codes) :-
    format(codes(Codes), Format, Arguments).

%! format_to_codes(+Format, +Arguments, -Codes, ?Tail)
%  Like format_to_codes/3, with Codes ending in Tail.
format_to_codes(Format, Arguments, Codes, Tail) :-
    format(codes(Written), Format, Arguments),
    append(Written, Tail, Codes).

%! write_to_codes(@Term, -Codes)
%  Codes is what write/1 would write.
write_to_codes(Term, Codes) :-
    format(codes(Codes), '~w', [Term]).

%! write_to_codes(@Term, -Codes, ?Tail)
%  Like write_to_codes/2, with Codes ending in Tail.
write_to_codes(Term, Codes, Tail) :-
    format_to_codes('~w', [Term], Codes, Tail).

%! write_term_to_codes(@Term, -Codes, +Options)
%  Codes is what write_term/2 would write.
write_term_to_codes(Term, Codes, Options) :-
    with_output_to(codes(Codes), write_term(Term, Options)).

%! with_output_to_codes(:Goal, -Codes)
%  Calls Goal once, and Codes is what it writes.
with_output_to_codes(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).

%! with_output_to_codes(:Goal, -Codes, ?Tail)
%  Like with_output_to_codes/2, with Codes ending in Tail.
with_output_to_codes(Goal, Codes, Tail) :-
    with_output_to(codes(Written), Goal),
    append(Written, Tail, Codes).

%! open_codes_stream(+Codes, -Stream)
%  Opens a stream that reads Codes.
open_codes_stream(Codes, Stream) :-
    open_string(Codes, Stream).

%! write_term_to_codes(@Term, -Codes, ?Tail, +Options)
%  Like write_term_to_codes/3, with Codes ending in Tail.
write_term_to_codes(Term, Codes, Tail, Options) :-
    with_output_to(codes(Codes, Tail), write_term(Term, Options)).
