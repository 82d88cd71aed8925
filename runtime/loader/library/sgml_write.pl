% Writing XML from terms element(Name, Attributes, Content).

:- module(sgml_write, [xml_write/2, xml_write/3]).

%! xml_write(+Content, +Options)
%  Like xml_write/3, to the current output.
xml_write(Content, Options) :-
    current_output(Stream),
    xml_write(Stream, Content, Options).

%! xml_write(+Stream, +Content, +Options)
%  Writes an element, a text or a list of these. The options are `header(Bool)`, `layout(Bool)`,
%  `indent(Columns)` and `net(Bool)`, which allows `<empty/>`.
xml_write(Stream, Content, Options) :-
    must_be(list, Options),
    (   member(Option, Options),
        \+ member(Option, [header(_), layout(_), indent(_), net(_)])
    ->  domain_error(xml_write_option, Option)
    ;   option(header(true), Options, true)
    ->  format(Stream, '<?xml version="1.0" encoding="UTF-8"?>~n~n', [])
    ;   true
    ),
    option(net(Net), Options, true),
    ( option(layout(false), Options) -> Column = none ; option(indent(Column), Options, 0) ),
    flatten([Content], Nodes),
    maplist(node(Stream, Net, Column), Nodes).

node(Stream, Net, Column, Node) :-
    must_be(nonvar, Node),
    (   Node = element(Name, Attributes, Content)
    ->  format(Stream, '<~w', [Name]),
        maplist(attribute(Stream), Attributes),
        content(Content, Stream, Net, Column, Name)
    ;   Node = pi(Text)
    ->  format(Stream, '<?~w?>', [Text])
    ;   atomic(Node)
    ->  escaped(Stream, ['&', <, >], Node)
    ;   type_error(xml_content, Node)
    ).

% Layout between texts would change them.
content(Content, Stream, Net, Column, Name) :-
    (   Content == [],
        Net == true
    ->  write(Stream, '/>')
    ;   write(Stream, >),
        (   integer(Column),
            Content = [_|_],
            \+ ( member(Node, Content), atomic(Node) )
        ->  Inner is Column + 2,
            forall(member(Node, Content), ( new_line(Stream, Inner), node(Stream, Net, Inner, Node) )),
            new_line(Stream, Column)
        ;   maplist(node(Stream, Net, none), Content)
        ),
        format(Stream, '</~w>', [Name])
    ).

new_line(Stream, Column) :-
    format(Stream, '~n~*c', [Column, 0' ]).

attribute(Stream, Attribute) :-
    ( Attribute = (Name = Value) -> true ; Attribute =.. [Name, Value] ),
    ( is_list(Value) -> atomic_list_concat(Value, ' ', Text) ; Text = Value ),
    format(Stream, ' ~w="', [Name]),
    escaped(Stream, ['&', <, >, '"'], Text),
    write(Stream, '"').

escaped(Stream, Special, Text) :-
    atom_chars(Text, Chars),
    forall(member(Char, Chars),
           (   memberchk(Char, Special)
           ->  memberchk(Char-Entity, ['&'-amp, (<)-lt, (>)-gt, '"'-quot]),
               format(Stream, '&~w;', [Entity])
           ;   put_char(Stream, Char)
           )).
