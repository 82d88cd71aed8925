% Splitting, joining, resolving and encoding addresses (RFC 3986). A missing part is unbound.

:- module(uri,
          [ uri_components/2, uri_data/3, uri_data/4, uri_authority_components/2,
            uri_authority_data/3, uri_query_components/2, uri_resolve/3, uri_normalized/2,
            uri_normalized/3, uri_encoded/3, uri_is_global/1, uri_file_name/2, uri_iri/2,
            iri_normalized/2, iri_normalized/3, uri_normalized_iri/2, uri_normalized_iri/3
          ]).

:- use_module(library(dcg/basics)).

%! uri_components(?Uri, ?Components)
%  Components is uri_components(Scheme, Authority, Path, Search, Fragment).
uri_components(Uri, Components) :-
    Components = uri_components(Scheme, Authority, Path, Search, Fragment),
    (   nonvar(Uri)
    ->  atom_codes(Uri, Codes),
        phrase(parts(Scheme, Authority, Path, Search, Fragment), Codes)
    ;   joined([''-Scheme-(:), (//)-Authority-'', ''-Path-'', (?)-Search-'', (#)-Fragment-''], Uri)
    ).

joined(Parts, Atom) :-
    findall([Before, Part, After], ( member(Before-Part-After, Parts), nonvar(Part) ), Pieces),
    flatten(Pieces, Flat),
    atomic_list_concat(Flat, Atom).

parts(Scheme, Authority, Path, Search, Fragment) -->
    ( up_to(":/?#", Name), { Name \== '' }, ":" -> { Scheme = Name } ; [] ),
    ( "//" -> up_to("/?#", Authority) ; [] ),
    up_to("?#", Path),
    ( "?" -> up_to("#", Search) ; [] ),
    ( "#" -> up_to("", Fragment) ; [] ).

up_to(Ends, Atom) -->
    string_without(Ends, Codes),
    { atom_codes(Found, Codes), Atom = Found }.

%! uri_data(?Field, +Components, ?Value)
%  Value is the `scheme`, `authority`, `path`, `search` or `fragment` of Components.
uri_data(Field, Components, Value) :-
    uri_data(Field, Components, Value, _, _).

%! uri_data(+Field, +Components, +Value, -Changed)
%  Changed is Components with a new Value for Field.
uri_data(Field, Components, Value, Changed) :-
    uri_data(Field, Components, _, Value, Changed).

uri_data(scheme, uri_components(X, A, P, S, F), X, Y, uri_components(Y, A, P, S, F)).
uri_data(authority, uri_components(C, X, P, S, F), X, Y, uri_components(C, Y, P, S, F)).
uri_data(path, uri_components(C, A, X, S, F), X, Y, uri_components(C, A, Y, S, F)).
uri_data(search, uri_components(C, A, P, X, F), X, Y, uri_components(C, A, P, Y, F)).
uri_data(fragment, uri_components(C, A, P, S, X), X, Y, uri_components(C, A, P, S, Y)).

%! uri_authority_components(?Authority, ?Components)
%  Components is uri_authority(User, Password, Host, Port).
uri_authority_components(Authority, uri_authority(User, Password, Host, Port)) :-
    (   nonvar(Authority)
    ->  atom_codes(Authority, Codes),
        phrase(authority(User, Password, Host, Port), Codes)
    ;   joined([''-User-'', (:)-Password-''], Login),
        ( var(User) -> true ; Prefix = Login ),
        joined([''-Prefix-(@), ''-Host-'', (:)-Port-''], Authority)
    ).

authority(User, Password, Host, Port) -->
    ( up_to(":@", Name), ( ":" -> up_to("@", Word) ; [] ), "@" -> { User = Name, Password = Word } ; [] ),
    ( "[" -> up_to("]", Host), "]" ; up_to(":", Host) ),
    ( ":" -> up_to("", Text), { atom_number(Text, Number) -> Port = Number ; Port = Text } ; [] ).

%! uri_authority_data(?Field, +Components, ?Value)
%  Value is the `user`, `password`, `host` or `port` of Components.
uri_authority_data(user, uri_authority(Value, _, _, _), Value).
uri_authority_data(password, uri_authority(_, Value, _, _), Value).
uri_authority_data(host, uri_authority(_, _, Value, _), Value).
uri_authority_data(port, uri_authority(_, _, _, Value), Value).

%! uri_query_components(?Query, ?Parameters)
%  Query encodes a list of `Name = Value`; `Name - Value` and `Name(Value)` may be given too.
uri_query_components(Query, Parameters) :-
    (   nonvar(Query)
    ->  ( atom_length(Query, 0) -> Parts = [] ; split_string(Query, '&;', '', Parts) ),
        maplist(read_parameter(Query), Parts, Parameters)
    ;   must_be(list, Parameters),
        maplist(written_parameter, Parameters, Parts),
        atomic_list_concat(Parts, '&', Query)
    ).

read_parameter(Query, Text, Name = Value) :-
    (   sub_atom(Text, Before, 1, After, =)
    ->  sub_atom(Text, 0, Before, _, Left),
        sub_atom(Text, _, After, 0, Right),
        uri_encoded(query_value, Name, Left),
        uri_encoded(query_value, Value, Right)
    ;   syntax_error(illegal_uri_query(Query))
    ).

written_parameter(Parameter, Text) :-
    (   ( Parameter = (Name = Value) ; Parameter = Name-Value ; Parameter =.. [Name, Value] )
    ->  uri_encoded(query_value, Name, Left),
        uri_encoded(query_value, Value, Right),
        atomic_list_concat([Left, =, Right], Text)
    ;   type_error(name_value, Parameter)
    ).

%! uri_encoded(+Component, ?Text, ?Encoded)
%  Encoded spells Text within a `path`, `segment`, `query_value` or `fragment`.
uri_encoded(Component, Text, Encoded) :-
    must_be(nonvar, Component),
    ( allowed(Component, Allowed) -> true ; domain_error(uri_component, Component) ),
    (   nonvar(Text)
    ->  atom_codes(Text, Codes),
        phrase(utf8_codes(Codes), Bytes),
        foldl(encoded_byte(Allowed), Bytes, Spelling, []),
        atom_codes(Encoded, Spelling)
    ;   atom_codes(Encoded, Spelling),
        phrase(decoded_bytes(Component, Bytes), Spelling),
        ( phrase(utf8_codes(Codes), Bytes) -> true ; Codes = Bytes ),
        atom_codes(Text, Codes)
    ).

allowed(path, "-._~!$&'()*+,;=@/").
allowed(segment, "-._~!$&'()*+,;=@").
allowed(query_value, "-._~!$'()*,@/?:").
allowed(fragment, "-._~!$&'()*+,;=@/?:").

encoded_byte(Allowed, Byte, Codes, Rest) :-
    (   Byte < 128,
        ( code_type(Byte, alnum) ; memberchk(Byte, Allowed) )
    ->  Codes = [Byte|Rest]
    ;   format(codes(Codes, Rest), '%~|~`0t~16R~2+', [Byte])
    ).

decoded_bytes(Component, Bytes) -->
    (   "%", xdigit(High), xdigit(Low)
    ->  { Byte is High * 16 + Low, Bytes = [Byte|Rest] },
        decoded_bytes(Component, Rest)
    ;   [Code]
    ->  {   Code =:= 0'+, Component == query_value
        ->  Bytes = [0' |Rest]
        ;   once(phrase(utf8_codes([Code]), Bytes, Rest))
        },
        decoded_bytes(Component, Rest)
    ;   { Bytes = [] }
    ).

%! uri_resolve(+Reference, +Base, -Uri)
%  Uri is what Reference means in the document at Base.
uri_resolve(Reference, Base, Uri) :-
    uri_components(Reference, uri_components(Scheme, Authority, Path, Search, Fragment)),
    uri_components(Base, uri_components(BaseScheme, BaseAuthority, BasePath, BaseSearch, _)),
    (   nonvar(Scheme)
    ->  Whole = Path
    ;   Scheme = BaseScheme,
        (   nonvar(Authority)
        ->  Whole = Path
        ;   Authority = BaseAuthority,
            merged(Path, BasePath, Authority, Whole),
            ( Path == '', var(Search) -> Search = BaseSearch ; true )
        )
    ),
    without_dots(Whole, Plain),
    uri_components(Uri, uri_components(Scheme, Authority, Plain, Search, Fragment)).

merged(Path, Base, Authority, Whole) :-
    (   Path == ''
    ->  Whole = Base
    ;   sub_atom(Path, 0, 1, _, /)
    ->  Whole = Path
    ;   Base == '', nonvar(Authority)
    ->  atom_concat(/, Path, Whole)
    ;   atomic_list_concat(Segments, /, Base),
        once(append(Folders, [_], Segments)),
        append(Folders, [Path], All),
        atomic_list_concat(All, /, Whole)
    ).

without_dots(Path, Plain) :-
    atomic_list_concat(Segments, /, Path),
    foldl(add_segment, Segments, [], Kept),
    ( last(Segments, Last), memberchk(Last, ['.', '..']) -> Reversed = [''|Kept] ; Reversed = Kept ),
    reverse(Reversed, Left),
    atomic_list_concat(Left, /, Plain).

add_segment(Segment, Kept0, Kept) :-
    (   Segment == '.'
    ->  Kept = Kept0
    ;   Segment \== '..'
    ->  Kept = [Segment|Kept0]
    ;   Kept0 = [_|Outer], Kept0 \== ['']
    ->  Kept = Outer
    ;   Kept = Kept0
    ).

%! uri_normalized(+Uri, -Normal)
%  Normal has its scheme and host in lower case, and no `.` or `..` in its path.
uri_normalized(Uri, Normal) :-
    uri_components(Uri, uri_components(Scheme, Authority, Path, Search, Fragment)),
    ( var(Scheme) -> true ; downcase_atom(Scheme, Lower) ),
    (   var(Authority)
    ->  true
    ;   atomic_list_concat(Parts, @, Authority),
        once(append(Login, [Host], Parts)),
        downcase_atom(Host, LowerHost),
        append(Login, [LowerHost], LowerParts),
        atomic_list_concat(LowerParts, @, LowerAuthority)
    ),
    without_dots(Path, Plain),
    uri_components(Normal, uri_components(Lower, LowerAuthority, Plain, Search, Fragment)).

%! uri_normalized(+Reference, +Base, -Normal)
%  Resolves and normalises.
uri_normalized(Reference, Base, Normal) :-
    uri_resolve(Reference, Base, Uri),
    uri_normalized(Uri, Normal).

%! uri_is_global(+Uri)
%  Uri has a scheme. One letter is taken for a drive.
uri_is_global(Uri) :-
    must_be(nonvar, Uri),
    uri_components(Uri, uri_components(Scheme, _, _, _, _)),
    nonvar(Scheme),
    \+ atom_length(Scheme, 1).

%! uri_file_name(?Uri, ?File)
%  Uri is the `file:` address of File.
uri_file_name(Uri, File) :-
    (   nonvar(Uri)
    ->  uri_components(Uri, uri_components(Scheme, Host, Path, _, _)),
        Scheme == file,
        ( var(Host) -> true ; memberchk(Host, ['', localhost]) ),
        uri_encoded(path, Name, Path),
        File = Name
    ;   absolute_file_name(File, Absolute),
        uri_encoded(path, Absolute, Path),
        atom_concat('file://', Path, Uri)
    ).

%! uri_iri(?Uri, ?Iri)
%  Iri is Uri without its `%` escapes.
uri_iri(Uri, Iri) :-
    (   nonvar(Uri)
    ->  uri_encoded(path, Plain, Uri),
        Iri = Plain
    ;   string_bytes(Iri, Bytes, utf8),
        foldl(encoded_byte("-._~!$&'()*+,;=@/?:#[]"), Bytes, Codes, []),
        atom_codes(Uri, Codes)
    ).

%! iri_normalized(+Iri, -Normal)
%  The same as uri_normalized/2.
iri_normalized(Iri, Normal) :-
    uri_normalized(Iri, Normal).

%! iri_normalized(+Reference, +Base, -Normal)
%  The same as uri_normalized/3.
iri_normalized(Reference, Base, Normal) :-
    uri_normalized(Reference, Base, Normal).

%! uri_normalized_iri(+Uri, -Iri)
%  Normalises, and undoes the escapes.
uri_normalized_iri(Uri, Iri) :-
    uri_normalized(Uri, Normal),
    uri_iri(Normal, Iri).

%! uri_normalized_iri(+Reference, +Base, -Iri)
%  Resolves, normalises, and undoes the escapes.
uri_normalized_iri(Reference, Base, Iri) :-
    uri_normalized(Reference, Base, Normal),
    uri_iri(Normal, Iri).
