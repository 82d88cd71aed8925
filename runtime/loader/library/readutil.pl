% Reading whole streams and files. read_line_to_string/2 and read_line_to_codes/2 are built in.

:- module(readutil,
          [ read_stream_to_codes/2, read_stream_to_codes/3, read_line_to_codes/3,
            read_file_to_codes/3, read_file_to_string/3, read_file_to_terms/3, read_pending_codes/3
          ]).

%! read_stream_to_codes(+Stream, -Codes)
%  Codes is all that is left of Stream.
read_stream_to_codes(Stream, Codes) :-
    read_stream_to_codes(Stream, Codes, []).

%! read_stream_to_codes(+Stream, -Codes, ?Tail)
%  Like read_stream_to_codes/2, with Codes ending in Tail.
read_stream_to_codes(Stream, Codes, Tail) :-
    read_codes(Stream, Read, Tail),
    Codes = Read.

read_codes(Stream, Codes, Tail) :-
    (   '$read_pending'(Stream, codes(Codes, Rest))
    ->  read_codes(Stream, Rest, Tail)
    ;   Codes = Tail
    ).

%! read_line_to_codes(+Stream, -Codes, ?Tail)
%  Codes is the next line with its newline, ending in Tail, which is `[]` at the end of Stream.
read_line_to_codes(Stream, Codes, Tail) :-
    get_code(Stream, Code),
    (   Code =:= -1
    ->  Codes = [],
        Tail = []
    ;   Code =:= 0'\n
    ->  Codes = [Code|Tail]
    ;   Codes = [Code|Rest],
        read_line_to_codes(Stream, Rest, Tail)
    ).

%! read_file_to_codes(+File, -Codes, +Options)
%  Codes is the content of File; the options are tail(Tail), and those of open/4 and absolute_file_name/3.
read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []),
    setup_call_cleanup(open_to_read(File, Stream, Options),
                       read_stream_to_codes(Stream, Codes, Tail),
                       close(Stream)).

%! read_file_to_string(+File, -String, +Options)
%  Like read_file_to_codes/3, giving a string.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_to_read(File, Stream, Options),
                       findall(Piece, pending_string(Stream, Piece), Pieces),
                       close(Stream)),
    atomics_to_string(Pieces, Whole),
    text_to_string(Whole, String).

pending_string(Stream, String) :-
    repeat,
    (   '$read_pending'(Stream, string(String))
    ->  true
    ;   !,
        fail
    ).

%! read_file_to_terms(+File, -Terms, +Options)
%  Terms are the terms in File; the options are those of read_file_to_codes/3 and of read_term/3.
read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []),
    include(is_named([double_quotes, module, syntax_errors, syntax_error, back_quotes, var_prefix, cycles, dotlists]), Options, Reading),
    setup_call_cleanup(open_to_read(File, Stream, Options),
                       read_terms(Stream, Reading, Read, Tail),
                       close(Stream)),
    Terms = Read.

read_terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        read_terms(Stream, Options, Rest, Tail)
    ).

% The file may be written Alias(Path).
open_to_read(File, Stream, Options) :-
    include(is_named([extensions, file_type, relative_to, expand, file_errors]), Options, Searching),
    (   ( Searching \== [] ; compound(File), \+ is_list(File) )
    ->  absolute_file_name(File, Path, [access(read)|Searching])
    ;   Path = File
    ),
    include(is_named([type, encoding, bom, newline, eof_action, lock, wait, alias, locale]), Options, Opening),
    open(Path, read, Stream, Opening).

is_named(Names, Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    memberchk(Name, Names).

%! read_pending_codes(+Stream, -Codes, ?Tail)
%  Codes are those that have arrived, ending in Tail, which is `[]` at the end of Stream.
read_pending_codes(Stream, Codes, Tail) :-
    ( '$read_pending'(Stream, codes(Read, Tail)) -> Codes = Read ; Codes = [], Tail = [] ).
