% Parsing a file or a stream with a grammar. The whole input is read first.

:- module(pure_input,
          [ phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, syntax_error//1,
            lazy_list_location//1, lazy_list_character_count//1, stream_to_lazy_list/2
          ]).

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
    ( nb_current('$parsed_text', Outer) -> true ; Outer = [] ),
    b_setval('$parsed_text', Source-Codes),
    phrase(Grammar, Codes),
    b_setval('$parsed_text', Outer).

%! lazy_list_location(-Place)//
%  Place is file(File, Line, Column, Count) or stream(Stream, ...); in any other list, `end_of_file-Left`.
lazy_list_location(Place, Rest, Rest) :-
    once(length(Rest, Left)),
    (   nb_current('$parsed_text', Source-Codes)
    ->  length(Codes, Length),
        Count is max(0, Length - Left),
        length(Before, Count),
        append(Before, _, Codes),
        foldl(advance, Before, 1-0, Line-Column),
        Source =.. [Kind, Name],
        Place =.. [Kind, Name, Line, Column, Count]
    ;   Place = end_of_file-Left
    ).

advance(Code, Line0-Column0, Line-Column) :-
    (   Code =:= 0'\n
    ->  Line is Line0 + 1, Column = 0
    ;   Line = Line0, Column is Column0 + 1
    ).

%! lazy_list_character_count(-Count)//
%  Count characters of the file or the stream come before this place.
lazy_list_character_count(Count) -->
    lazy_list_location(Place),
    { arg(4, Place, Found) -> Count = Found ; Count = Place }.

%! syntax_error(+Fault)//
%  Raises a syntax error that names this place in the file or the stream.
syntax_error(Fault) -->
    lazy_list_location(Place),
    { throw(error(syntax_error(Fault), Place)) }.

%! stream_to_lazy_list(+Stream, -Codes)
%  Codes are those of Stream, which are read when the list is unified with more.
stream_to_lazy_list(Stream, Codes) :-
    duplicate_term(block(Stream, unread), Block),
    freeze(Codes, next_block(Block, Codes)).

% What was read is kept, for a parser that backtracks.
next_block(Block, Codes) :-
    (   Block = block(Stream, unread)
    ->  read_pending_codes(Stream, Read, Tail),
        ( Tail == [] -> true ; stream_to_lazy_list(Stream, Tail) ),
        nb_setarg(2, Block, Read)
    ;   true
    ),
    arg(2, Block, Codes).
