% Texts in memory that are opened like files. One is open at most once at a time.

:- module(memfile,
          [ new_memory_file/1, free_memory_file/1, open_memory_file/3, open_memory_file/4,
            size_memory_file/2, atom_to_memory_file/2, memory_file_to_atom/2, memory_file_to_atom/3,
            memory_file_to_codes/2, memory_file_to_codes/3, memory_file_to_string/2,
            memory_file_to_string/3, size_memory_file/3, memory_file_substring/5,
            insert_memory_file/3, delete_memory_file/3
          ]).

% content(Number, Buffer)
:- dynamic(content/2).
% opened(Number, Stream)
:- dynamic(opened/2).

%! new_memory_file(-File)
%  File is new and empty.
new_memory_file(File) :-
    atom_to_memory_file('', File).

%! atom_to_memory_file(+Text, -File)
%  File is new, and holds Text.
atom_to_memory_file(Text, '$memory_file'(Number)) :-
    text_to_string(Text, String),
    flag('$memory_files', Number, Number + 1),
    assertz(content(Number, String)).

%! free_memory_file(+File)
%  Closes and frees File.
free_memory_file(File) :-
    number_of(File, Number),
    forall(( opened(Number, Stream), is_stream(Stream) ), close(Stream)),
    text_of(File, _),
    retractall(content(Number, _)).

number_of(File, Number) :-
    must_be(nonvar, File),
    (   File = '$memory_file'(Number),
        content(Number, _)
    ->  true
    ;   existence_error(memory_file, File)
    ).

% What was written is taken over when the file is next used.
text_of(File, Text) :-
    number_of(File, Number),
    (   opened(Number, Stream),
        is_stream(Stream)
    ->  permission_error(access, memory_file, File)
    ;   retract(opened(Number, Stream)),
        '$closed_text'(Stream, Written)
    ->  retractall(content(Number, _)),
        assertz(content(Number, Written))
    ;   true
    ),
    content(Number, Text).

%! open_memory_file(+File, +Mode, -Stream)
%  Opens File to `read`, `write` or `append`.
open_memory_file(File, Mode, Stream) :-
    open_memory_file(File, Mode, Stream, []).

%! open_memory_file(+File, +Mode, -Stream, +Options)
%  Like open_memory_file/3. The options are `encoding(utf8)`, and `free_on_close(Bool)` for reading.
open_memory_file(File, Mode, Stream, Options) :-
    must_be(oneof([read, write, append]), Mode),
    option(encoding(Encoding), Options, utf8),
    expect_encoding(Encoding),
    text_of(File, Text),
    File = '$memory_file'(Number),
    (   Mode == read
    ->  open_string(Text, Stream)
    ;   '$open_kept_text'(Stream),
        ( Mode == append -> write(Stream, Text) ; true )
    ),
    (   option(free_on_close(true), Options)
    ->  ( Mode == read -> retractall(content(Number, _)) ; domain_error(memory_file_option, free_on_close(true)) )
    ;   assertz(opened(Number, Stream))
    ).

expect_encoding(Encoding) :-
    ( memberchk(Encoding, [utf8, text]) -> true ; domain_error(memory_file_encoding, Encoding) ).

%! size_memory_file(+File, -Size)
%  File holds Size characters.
size_memory_file(File, Size) :-
    text_of(File, Text),
    string_length(Text, Size).

%! memory_file_to_string(+File, -String)
%  File holds String.
memory_file_to_string(File, String) :-
    text_of(File, String).

%! memory_file_to_string(+File, -String, +Encoding)
%  Like memory_file_to_string/2; in the encoding `octet`, each byte of the UTF-8 is a character.
memory_file_to_string(File, String, Encoding) :-
    text_of(File, Text),
    (   Encoding == octet
    ->  string_bytes(Text, Bytes, utf8),
        string_codes(String, Bytes)
    ;   expect_encoding(Encoding),
        String = Text
    ).

%! memory_file_to_atom(+File, -Atom)
%  File holds the text of Atom.
memory_file_to_atom(File, Atom) :-
    memory_file_to_atom(File, Atom, utf8).

%! memory_file_to_atom(+File, -Atom, +Encoding)
%  Like memory_file_to_string/3, for an atom.
memory_file_to_atom(File, Atom, Encoding) :-
    memory_file_to_string(File, String, Encoding),
    atom_string(Atom, String).

%! memory_file_to_codes(+File, -Codes)
%  File holds Codes.
memory_file_to_codes(File, Codes) :-
    memory_file_to_codes(File, Codes, utf8).

%! memory_file_to_codes(+File, -Codes, +Encoding)
%  Like memory_file_to_string/3, for codes.
memory_file_to_codes(File, Codes, Encoding) :-
    memory_file_to_string(File, String, Encoding),
    string_codes(String, Codes).

%! size_memory_file(+File, -Size, +Encoding)
%  Like size_memory_file/2; in the encoding `octet`, Size counts bytes.
size_memory_file(File, Size, Encoding) :-
    memory_file_to_string(File, String, Encoding),
    string_length(String, Size).

%! memory_file_substring(+File, ?Before, ?Length, ?After, -Part)
%  As sub_string/5, for the text of File.
memory_file_substring(File, Before, Length, After, Part) :-
    text_of(File, Text),
    sub_string(Text, Before, Length, After, Part).

%! insert_memory_file(+File, +Offset, +Text)
%  Puts Text after the first Offset characters of File.
insert_memory_file(File, Offset, Text) :-
    splice(File, Offset, 0, Text).

%! delete_memory_file(+File, +Offset, +Length)
%  Removes up to Length characters after the first Offset.
delete_memory_file(File, Offset, Length) :-
    splice(File, Offset, Length, '').

splice(File, Offset, Length, Inserted) :-
    text_of(File, Text),
    must_be(nonneg, Offset),
    must_be(nonneg, Length),
    ( sub_string(Text, 0, Offset, Left, Before) -> true ; domain_error(offset, Offset) ),
    Kept is max(0, Left - Length),
    sub_string(Text, _, Kept, 0, After),
    text_to_string(Inserted, Middle),
    atomics_to_string([Before, Middle, After], Changed),
    number_of(File, Number),
    retractall(content(Number, _)),
    assertz(content(Number, Changed)).
