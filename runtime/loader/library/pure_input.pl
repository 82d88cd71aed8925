% Parsing a file or a stream with a grammar. The whole input is read first.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, syntax_error//1]).

:- meta_predicate
    phrase_from_file(//, +),
    phrase_from_file(//, +, +),
    phrase_from_stream(//, +),
    parse(//, +, +).

%! phrase_from_file(:Grammar, +File)
%  Grammar describes the character codes of File.
phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options)
%  Like phrase_from_file/2, with the options of read_file_to_codes/3.
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    parse(Grammar, Codes, file(File)).

%! phrase_from_stream(:Grammar, +Stream)
%  Grammar describes the character codes that are left in Stream.
phrase_from_stream(Grammar, Stream) :-
    read_stream_to_codes(Stream, Codes),
    parse(Grammar, Codes, stream(Stream)).

parse(Grammar, Codes, Source) :-
    catch(phrase(Grammar, Codes),
          error(syntax_error(Fault), '$codes_left'(Left)),
          located(Fault, Codes, Left, Source)).

located(Fault, Codes, Left, Source) :-
    length(Codes, Length),
    Count is max(0, Length - Left),
    length(Before, Count),
    append(Before, _, Codes),
    foldl(advance, Before, 1-0, Line-Column),
    Source =.. [Kind, Name],
    Place =.. [Kind, Name, Line, Column, Count],
    throw(error(syntax_error(Fault), Place)).

advance(Code, Line0-Column0, Line-Column) :-
    (   Code =:= 0'\n
    ->  Line is Line0 + 1, Column = 0
    ;   Line = Line0, Column is Column0 + 1
    ).

%! syntax_error(+Fault)//
%  Raises a syntax error that names this place in the file or the stream.
syntax_error(Fault, Rest, _) :-
    length(Rest, Left),
    !,
    throw(error(syntax_error(Fault), '$codes_left'(Left))).
