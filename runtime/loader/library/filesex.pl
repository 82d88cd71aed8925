% Trees of files, links, permissions and times.

:- module(filesex,
          [ directory_member/3, delete_directory_contents/1, delete_directory_and_contents/1,
            copy_directory/2, ensure_directory/1, relative_file_name/3, link_file/3, chmod/2,
            set_time_file/3
          ]).

entry(Directory, Name, Path) :-
    directory_files(Directory, Names),
    member(Name, Names),
    Name \== '.',
    Name \== '..',
    directory_file_path(Directory, Name, Path).

%! directory_member(+Directory, -Path, +Options)
%  Path is in Directory. The options are recursive/1, follow_links/1, hidden/1, file_type/1,
%  extensions/1, access/1, matches/1, exclude/1, exclude_directory/1 and file_errors/1.
directory_member(Directory, Path, Options) :-
    member_below(Directory, [], Options, Path).

member_below(Directory, Outer, Options, Path) :-
    catch(entry(Directory, Name, Entry), error(Formal, Context), unreadable(error(Formal, Context), Options)),
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, 1, _, '.') ),
    (   is_wanted(Name, Entry, Options),
        Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        \+ ( option(exclude_directory(Pattern), Options), wildcard_match(Pattern, Name) ),
        \+ ( option(follow_links(false), Options), read_link(Entry, _, _) ),
        \+ ( member(Above, [Directory|Outer]), same_file(Above, Entry) ),
        member_below(Entry, [Directory|Outer], Options, Path)
    ).

unreadable(Error, Options) :-
    option(file_errors(Reaction), Options, warning),
    (   Reaction == warning
    ->  print_message(warning, Error),
        fail
    ;   Reaction \== fail,
        throw(Error)
    ).

is_wanted(Name, Path, Options) :-
    ( option(matches(Pattern), Options) -> wildcard_match(Pattern, Name) ; true ),
    \+ ( option(exclude(Excluded), Options), wildcard_match(Excluded, Name) ),
    ( option(access(Mode), Options) -> access_file(Path, Mode) ; true ),
    ( option(extensions(Extensions), Options) -> has_extension(Name, Extensions) ; true ),
    ( option(file_type(Type), Options) -> has_type(Type, Path) ; true ).

has_extension(Name, Extensions) :-
    file_name_extension(_, Extension, Name),
    memberchk(Extension, Extensions).

has_type(Type, Path) :-
    must_be(oneof([directory, regular, prolog, source]), Type),
    (   Type == directory
    ->  exists_directory(Path)
    ;   exists_file(Path),
        ( Type == regular -> true ; has_extension(Path, [pl, prolog]) )
    ).

%! delete_directory_contents(+Directory)
%  Removes all that is in Directory. A link is removed, and not followed.
delete_directory_contents(Directory) :-
    forall(entry(Directory, _, Path),
           ( exists_directory(Path) -> delete_directory_and_contents(Path) ; delete_file(Path) )).

%! delete_directory_and_contents(+Directory)
%  Removes Directory too; if it is a link, only that.
delete_directory_and_contents(Directory) :-
    (   read_link(Directory, _, _)
    ->  delete_file(Directory)
    ;   delete_directory_contents(Directory),
        delete_directory(Directory)
    ).

%! copy_directory(+From, +To)
%  Copies all that is in From to To, which is made if it is missing.
copy_directory(From, To) :-
    findall(Name-Path, entry(From, Name, Path), Entries),
    make_directory_path(To),
    forall(( member(Name-Path, Entries), \+ same_file(Path, To) ),
           (   directory_file_path(To, Name, Copy),
               ( exists_directory(Path) -> copy_directory(Path, Copy) ; copy_file(Path, Copy) )
           )).

%! ensure_directory(+Directory)
%  The same as make_directory_path/1.
ensure_directory(Directory) :-
    make_directory_path(Directory).

%! relative_file_name(?Path, +Origin, ?Relative)
%  Relative leads to Path from the directory that the file Origin is in.
relative_file_name(Path, Origin, Relative) :-
    ( sub_atom(Origin, _, 1, 0, /) -> Directory = Origin ; file_directory_name(Origin, Directory) ),
    (   nonvar(Path)
    ->  maplist(steps, [Path, Directory], [Down, Up]),
        way(Up, Down, Steps),
        atomic_list_concat(Steps, /, Relative)
    ;   directory_file_path(Directory, Relative, Joined),
        absolute_file_name(Joined, Path)
    ).

steps(Path, Steps) :-
    absolute_file_name(Path, Absolute),
    atomic_list_concat(Parts, /, Absolute),
    exclude(==(''), Parts, Steps).

way(Up, Down, Steps) :-
    (   Up = [Same|Ups], Down = [Same|Downs]
    ->  way(Ups, Downs, Steps)
    ;   findall('..', member(_, Up), Steps, Down)
    ).

%! link_file(+Old, +New, +Kind)
%  Makes New a `hard` or a `symbolic` link to Old.
link_file(Old, New, Kind) :-
    must_be(oneof([hard, symbolic]), Kind),
    ( Kind == hard -> '$hard_link'(Old, New) ; '$symbolic_link'(Old, New) ).

%! chmod(+Path, +Change)
%  Change is a mode, `+Mode` or `-Mode`; a mode is an integer, `suid`, `sgid`, `svtx`, or letters such as `ugrw`.
chmod(Path, Change) :-
    must_be(nonvar, Change),
    '$file_mode'(Path, Old),
    (   Change = +Mode
    ->  mode_bits(Mode, Bits), New is Old \/ Bits
    ;   Change = -Mode
    ->  mode_bits(Mode, Bits), New is Old /\ \Bits
    ;   mode_bits(Change, New)
    ),
    '$set_file_mode'(Path, New).

mode_bits(Mode, Bits) :-
    must_be(nonvar, Mode),
    (   integer(Mode)
    ->  Bits = Mode
    ;   Mode = One+Other
    ->  mode_bits(One, Some), mode_bits(Other, More), Bits is Some \/ More
    ;   memberchk(Mode-Bits, [suid-0o4000, sgid-0o2000, svtx-0o1000])
    ->  true
    ;   atom_chars(Mode, Letters),
        foldl(add_letter, Letters, 0-0, Whom-Rights)
    ->  ( Whom =:= 0 -> Bits is 0o100 * Rights ; Bits is Whom * Rights )
    ;   domain_error(file_mode, Mode)
    ).

add_letter(Letter, Whom0-Rights0, Whom-Rights) :-
    memberchk(Letter-(Who-Right), [u-(0o100-0), g-(0o10-0), o-(1-0), r-(0-4), w-(0-2), x-(0-1)]),
    Whom is Whom0 \/ Who,
    Rights is Rights0 \/ Right.

%! set_time_file(+Path, -Old, +New)
%  Old may ask for modified(Stamp). New may set that and access(Stamp), to a stamp or to `now`.
set_time_file(Path, Old, New) :-
    ( var(Old) -> Old = [] ; must_be(list, Old) ),
    forall(member(Time, Old), ( Time = modified(_) -> true ; domain_error(file_time, Time) )),
    ( option(modified(Stamp), Old) -> time_file(Path, Stamp) ; true ),
    ( option(changed(Changed), New) -> domain_error(file_time, changed(Changed)) ; true ),
    ( option(access(Accessed), New) -> microseconds(Accessed, Read) ; true ),
    ( option(modified(Modified), New) -> microseconds(Modified, Written) ; true ),
    '$set_file_times'(Path, Read, Written).

microseconds(Time, Count) :-
    ( Time == now -> get_time(Stamp) ; Stamp = Time ),
    Count is integer(Stamp * 1.0e6).
