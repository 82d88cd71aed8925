% SWI-Prolog's helpers for file names.

:- module(file_names,
          [ absolute_file_name/3, directory_file_path/3, tmp_file/2, tmp_file_stream/3,
            prolog_to_os_filename/2, expand_file_search_path/2, '$source_names'/2, wildcard_match/2,
            wildcard_match/3
          ]).

%! absolute_file_name(+Path, -Absolute, +Options)
%  Path may be Alias(Path), by file_search_path/2. Takes extensions/1, file_type/1, access/1,
%  relative_to/1, expand/1, solutions/1 and file_errors/1; the options may also come second.
absolute_file_name(Path, Options, Absolute) :-
    is_list(Options),
    \+ is_list(Absolute),
    !,
    absolute_file_name(Path, Absolute, Options).
absolute_file_name(Path, Absolute, Given) :-
    merge_options(Given, [], Options),
    maplist(check_option, Options),
    (   memberchk(solutions(all), Options)
    ->  findall(Found, suitable(Path, Options, Found), All)
    ;   findall(Found, once(suitable(Path, Options, Found)), All)
    ),
    (   All \== []
    ->  member(Absolute, All)
    ;   \+ memberchk(file_errors(fail), Options),
        throw(error(existence_error(source_sink, Path), absolute_file_name/3))
    ).

check_option(Option) :-
    (   Option =.. [Name, Value],
        memberchk(Name-Values,
                  [ solutions-[first, all], file_errors-[error, fail], expand-[true, false],
                    file_type-[txt, regular, prolog, source, executable, qlf, directory]
                  ])
    ->  must_be(oneof(Values), Value)
    ;   true
    ).

suitable(Path, Options, Candidate) :-
    candidate(Path, Options, Candidate),
    is_suitable(Candidate, Options).

%! expand_file_search_path(+Path, -Name)
%  Name is one that Path stands for, with each Alias(Path) replaced as file_search_path/2 says.
expand_file_search_path(Path, Name) :-
    expand_alias(Path, 0, Name).

expand_alias(Path, Depth, Name) :-
    (   compound(Path),
        Path =.. [Alias, Inner]
    ->  (   Depth > 64
        ->  throw(error(resource_error(nesting), file_search_path/2))
        ;   true
        ),
        (   current_predicate(user:file_search_path/2),
            user:file_search_path(Alias, Outer)
        ;   Alias == library,
            current_predicate(user:library_directory/1),
            user:library_directory(Outer)
        ;   Alias == library,
            '$library_folders'(Folders),
            member(Outer, Folders)
        ),
        Deeper is Depth + 1,
        expand_alias(Outer, Deeper, Directory),
        path_text(Inner, File),
        directory_file_path(Directory, File, Name)
    ;   path_text(Path, Name)
    ).

'$source_names'(Path, Names) :-
    findall(Name, ( expand_file_search_path(Path, Text), atom_string(Name, Text) ), Names).

candidate(Path, Options, Candidate) :-
    expand_file_search_path(Path, Written),
    (   memberchk(expand(true), Options)
    ->  expand_file_name(Written, Matches),
        member(Text, Matches)
    ;   Text = Written
    ),
    (   memberchk(relative_to(Origin), Options)
    ->  (   exists_file(Origin)
        ->  file_directory_name(Origin, Directory)
        ;   Directory = Origin
        ),
        directory_file_path(Directory, Text, Placed)
    ;   prolog_load_context(directory, Directory)
    ->  ( directory_file_path(Directory, Text, Placed) ; Placed = Text )
    ;   Placed = Text
    ),
    absolute_file_name(Placed, Base),
    extension(Options, Extension),
    file_name_extension(Base, Extension, Candidate).

path_text(Path, Text) :-
    (   nonvar(Path),
        Path = Directory/Name
    ->  path_text(Directory, Start),
        atomic_list_concat([Start, Name], /, Text)
    ;   Text = Path
    ).

extension(Options, Extension) :-
    (   memberchk(extensions(Extensions), Options)
    ->  member(Extension, Extensions)
    ;   memberchk(file_type(Type), Options),
        memberchk(Type, [prolog, source])
    ->  member(Extension, [pl, prolog, ''])
    ;   memberchk(file_type(qlf), Options)
    ->  member(Extension, [qlf, ''])
    ;   Extension = ''
    ).

is_suitable(Path, Options) :-
    (   memberchk(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   memberchk(access(Access), Options),
        Access \== none
    ->  \+ exists_directory(Path)
    ;   true
    ),
    forall(member(access(Mode), Options), access_file(Path, Mode)).

%! directory_file_path(?Directory, ?File, ?Path)
%  Path names File in Directory.
directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory),
        nonvar(File)
    ->  (   (   is_absolute_file_name(File)
            ;   Directory == '.'
            )
        ->  Path = File
        ;   with_slash(Directory, Start),
            atomic_list_concat([Start, File], Path)
        )
    ;   nonvar(Directory)
    ->  with_slash(Directory, Start),
        atom_concat(Start, File, Path)
    ;   file_directory_name(Path, Directory),
        file_base_name(Path, File)
    ).

with_slash(Directory, Start) :-
    (   sub_string(Directory, _, _, 0, /)
    ->  Start = Directory
    ;   atomic_list_concat([Directory, /], Start)
    ).

%! tmp_file(+Base, -Path)
%  Path is an unused name in the temporary directory. The program deletes the file itself.
tmp_file(Base, Path) :-
    atomic_list_concat([Base, '_'], Prefix),
    temporary_file('', Prefix, Path).

%! tmp_file_stream(?Path, ?Stream, ?Options)
%  Stream writes to the new temporary file Path; the options are encoding/1 and extension/1. In the
%  older form, an encoding or `binary` comes first, and then Path and Stream.
tmp_file_stream(Encoding, Path, Stream) :-
    atom(Encoding),
    !,
    tmp_file_stream(Path, Stream, [encoding(Encoding)]).
tmp_file_stream(Path, Stream, Options) :-
    option(encoding(Encoding), Options, text),
    option(extension(Extension), Options, ''),
    tmp_file(prolog, Base),
    file_name_extension(Base, Extension, Path),
    ( Encoding == binary -> Option = type(binary) ; Option = encoding(Encoding) ),
    open(Path, write, Stream, [Option]).

%! prolog_to_os_filename(?Path, ?Native)
%  The two are the same: the operating system is given names as they are.
prolog_to_os_filename(Path, Path).

%! wildcard_match(+Pattern, +Text)
%  Text fits a Pattern with `*`, `?`, `[a-z]` and `{one,other}`.
wildcard_match(Pattern, Text) :-
    atom_codes(Pattern, Wanted),
    atom_codes(Text, Codes),
    once(fits(Wanted, Codes)).

%! wildcard_match(+Pattern, +Text, +Options)
%  Like wildcard_match/2, with the option case_sensitive(Bool).
wildcard_match(Pattern, Text, Options) :-
    (   option(case_sensitive(false), Options)
    ->  downcase_atom(Pattern, Wanted),
        downcase_atom(Text, Lower),
        wildcard_match(Wanted, Lower)
    ;   wildcard_match(Pattern, Text)
    ).

fits([], []).
fits([First|Pattern], Codes) :-
    (   First =:= 0'*
    ->  append(_, Rest, Codes),
        Later = Pattern
    ;   First =:= 0'{
    ->  enclosed(Pattern, 0'}, Inside, After),
        split_string(Inside, ',', '', Choices),
        member(Choice, Choices),
        format(codes(Later, After), '~w', [Choice]),
        Rest = Codes
    ;   Codes = [Code|Rest],
        (   First =:= 0'[
        ->  enclosed(Pattern, 0'], Set, Later),
            is_in_set(Set, Code)
        ;   First =:= 0'\\
        ->  Pattern = [Code|Later]
        ;   memberchk(First, [0'?, Code]),
            Later = Pattern
        )
    ),
    fits(Later, Rest).

enclosed(Pattern, Closer, Inside, After) :-
    ( append(Inside, [Closer|After], Pattern) -> true ; atom_codes(Rest, Pattern), domain_error(pattern, Rest) ).

is_in_set(Set, Code) :-
    (   Set = [Low, 0'-, High|Rest]
    ->  true
    ;   Set = [Low|Rest],
        High = Low
    ),
    ( between(Low, High, Code) -> true ; is_in_set(Rest, Code) ).
