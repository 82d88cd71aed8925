% Reading XML into terms element(Name, Attributes, Content), as SWI-Prolog's library(sgml) does.

:- module(xml_documents, ['$load_xml'/3]).

:- use_module(library(xml_grammar)).

%! '$load_xml'(+Input, -Content, +Options)
%  As load_structure/3.
'$load_xml'(Input, Content, Options) :-
    must_be(list, Options),
    maplist(expect_option, Options),
    input_codes(Input, Name, Read),
    plain_line_ends(Read, Codes),
    (   option(dialect(Dialect), Options)
    ->  true
    ;   append("<?xml", _, Codes)
    ->  Dialect = xml
    ;   domain_error(xml_option, dialect(sgml))
    ),
    findall(Entity-Value, ( member(entity(Entity, Text), Options), atom_codes(Text, Value) ), Entities),
    catch('$xml_nodes'(Codes, Entities, Nodes), xml_fault(Message, Left), report(Name, Codes, Message, Left)),
    option(space(Space), Options, preserve),
    option(cdata(TextType), Options, atom),
    option(attribute_value(ValueType), Options, atom),
    ( Dialect == xmlns -> Namespaces = [xml-xml, xmlns-xmlns] ; Namespaces = none ),
    content(Nodes, first, scope(Space, Namespaces, TextType, ValueType), Found),
    Content = Found.

expect_option(Option) :-
    must_be(ground, Option),
    (   ( Option = entity(_, _) ; Option =.. [Name, Value], values(Name, Values), memberchk(Value, Values) )
    ->  true
    ;   domain_error(xml_option, Option)
    ).

values(dialect, [xml, xmlns]).
values(space, [preserve, strict, sgml, default, remove]).
values(cdata, [atom, string]).
values(attribute_value, [atom, string]).
values(max_errors, [0]).

input_codes(Input, Name, Codes) :-
    must_be(nonvar, Input),
    (   ( Input = stream(Stream) -> true ; is_stream(Input), Stream = Input )
    ->  ( stream_property(Stream, file_name(Name)) -> true ; Name = stream ),
        read_stream_to_codes(Stream, Read),
        (   stream_property(Stream, encoding(octet))
        ->  decoded(Read, Codes)
        ;   Codes = Read
        )
    ;   absolute_file_name(Input, Name, [access(read)]),
        read_file_to_codes(Name, Bytes, [type(binary)]),
        decoded(Bytes, Codes)
    ).

decoded(Bytes, Codes) :-
    (   declared_encoding(Bytes, Declared),
        \+ memberchk(Declared, ['utf-8', 'us-ascii'])
    ->  ( Declared == 'iso-8859-1' -> Codes = Bytes ; domain_error(xml_encoding, Declared) )
    ;   ( Bytes = [0xEF, 0xBB, 0xBF|Text] -> true ; Text = Bytes ),
        string_bytes(String, Text, utf8),
        string_codes(String, Codes)
    ).

declared_encoding(Bytes, Encoding) :-
    append("<?xml", Rest, Bytes),
    once(append(Declaration, [0'>|_], Rest)),
    split_string(Declaration, "\"'", " \t\r\n=", Parts),
    nextto(Key, Name, Parts),
    atom_string(encoding, Key),
    !,
    downcase_atom(Name, Encoding).

plain_line_ends([], []).
plain_line_ends([Code|Codes], Plain) :-
    (   Code \== 0'\r
    ->  Plain = [Code|More]
    ;   Codes = [0'\n|_]
    ->  Plain = More
    ;   Plain = [0'\n|More]
    ),
    plain_line_ends(Codes, More).

report(Name, Codes, Message, Left) :-
    length(Codes, Length),
    Offset is max(0, Length - Left),
    length(Before, Offset),
    append(Before, _, Codes),
    foldl(advance, Before, 1-0, Line-Column),
    throw(error(syntax_error(Message), file(Name, Line, Column, Offset))).

advance(Code, Line0-Column0, Line-Column) :-
    (   Code == 0'\n
    ->  Line is Line0 + 1,
        Column = 0
    ;   Line = Line0,
        Column is Column0 + 1
    ).

content([], _, _, []).
content([Node|Nodes], Position, Scope, Content) :-
    (   Node = text(Codes)
    ->  Scope = scope(Space, _, Type, _),
        (   spaced(Space, Position, Nodes, Codes, Kept)
        ->  typed(Type, Kept, Text),
            Content = [Text|More]
        ;   Content = More
        )
    ;   Node = element(Name, Attributes, Parts)
    ->  foldl(scope_within, Attributes, Scope, Inner),
        qualified(Name, '', Inner, Tag),
        maplist(attribute(Inner), Attributes, Values),
        content(Parts, first, Inner, Children),
        Content = [element(Tag, Values, Children)|More]
    ;   Content = [Node|More]
    ),
    content(Nodes, later, Scope, More).

typed(atom, Codes, Atom) :-
    atom_codes(Atom, Codes).
typed(string, Codes, String) :-
    string_codes(String, Codes).

scope_within(Name=Codes, scope(Space0, Namespaces0, TextType, ValueType), scope(Space, Namespaces, TextType, ValueType)) :-
    (   Name == 'xml:space',
        atom_codes(Mode, Codes),
        values(space, Modes),
        memberchk(Mode, Modes)
    ->  Space = Mode
    ;   Space = Space0
    ),
    (   Namespaces0 \== none,
        ( Name == xmlns -> Prefix = '' ; atom_concat('xmlns:', Prefix, Name) )
    ->  atom_codes(Uri, Codes),
        Namespaces = [Prefix-Uri|Namespaces0]
    ;   Namespaces = Namespaces0
    ).

attribute(Scope, Name=Codes, Key=Value) :-
    Scope = scope(_, _, _, Type),
    qualified(Name, [], Scope, Key),
    typed(Type, Codes, Value).

% Usual stands for a missing prefix. An attribute's is in no table of namespaces.
qualified(Name, Usual, scope(_, Namespaces, _, _), Qualified) :-
    (   Namespaces == none
    ->  Qualified = Name
    ;   sub_atom(Name, Before, _, After, :)
    ->  sub_atom(Name, 0, Before, _, Prefix),
        sub_atom(Name, _, After, 0, Local),
        ( memberchk(Prefix-Uri, Namespaces) -> Qualified = Uri:Local ; existence_error(xml_namespace, Prefix) )
    ;   memberchk(Usual-Uri, Namespaces),
        Uri \== ''
    ->  Qualified = Uri:Name
    ;   Qualified = Name
    ).

% Fails if the text is left out.
spaced(Space, Position, Following, Codes, Kept) :-
    (   ( Space == preserve ; Space == strict )
    ->  Kept = Codes
    ;   member(Code, Codes),
        Code > 0'\s
    ->  ( Position == first, Codes = [0'\n|Opened] -> true ; Opened = Codes ),
        ( Following == [], append(Closed, [0'\n], Opened) -> true ; Closed = Opened ),
        tidied(Space, Closed, Kept)
    ).

tidied(sgml, Codes, Codes).
tidied(default, Codes, Squeezed) :-
    squeezed(Codes, Squeezed).
tidied(remove, Codes, Trimmed) :-
    squeezed(Codes, Squeezed),
    ( Squeezed = [0'\s|Started] -> true ; Started = Squeezed ),
    ( append(Trimmed, [0'\s], Started) -> true ; Trimmed = Started ).

squeezed([], []).
squeezed([Code|Codes], Squeezed) :-
    (   Code > 0'\s
    ->  Squeezed = [Code|More]
    ;   Codes = [Next|_],
        Next =< 0'\s
    ->  Squeezed = More
    ;   Squeezed = [0'\s|More]
    ),
    squeezed(Codes, More).
