% Parsing a file or a stream with a grammar. The whole input is read first.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2]).

:- meta_predicate
    phrase_from_file(//, +),
    phrase_from_file(//, +, +),
    phrase_from_stream(//, +).

%! phrase_from_file(:Grammar, +File)
%  Grammar describes the character codes of File.
phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

%! phrase_from_file(:Grammar, +File, +Options)
%  Like phrase_from_file/2, with the options of read_file_to_codes/3.
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    phrase(Grammar, Codes).

%! phrase_from_stream(:Grammar, +Stream)
%  Grammar describes the character codes that are left in Stream.
phrase_from_stream(Grammar, Stream) :-
    read_stream_to_codes(Stream, Codes),
    phrase(Grammar, Codes).
