% Quoting text for XML and HTML, and reading XML.

:- module(sgml,
          [ load_xml/3, load_xml_file/2, load_structure/3, xml_quote_cdata/2, xml_quote_cdata/3,
            xml_quote_attribute/2, xml_quote_attribute/3
          ]).

:- use_module(library(xml_documents)).

%! load_xml_file(+File, -Content)
%  Like load_xml/3, without options.
load_xml_file(File, Content) :-
    load_xml(File, Content, []).

%! load_xml(+Input, -Content, +Options)
%  Content is that of a file, a stream or stream(Stream). A fault is a syntax error. The options are
%  dialect(xml or xmlns), space(preserve, strict, sgml, default or remove), cdata(atom or string),
%  attribute_value(atom or string), entity(Name, Text) and max_errors(0).
load_xml(Input, Content, Options) :-
    must_be(list, Options),
    append(Options, [dialect(xml)], All),
    load_structure(Input, Content, All).

%! load_structure(+Input, -Content, +Options)
%  Like load_xml/3, if an option or the declaration of the document says that it is XML.
load_structure(Input, Content, Options) :-
    '$load_xml'(Input, Content, Options).

%! xml_quote_cdata(+Text, -Quoted)
%  Like xml_quote_cdata/3, for `ascii`.
xml_quote_cdata(Text, Quoted) :-
    xml_quote_cdata(Text, Quoted, ascii).

%! xml_quote_cdata(+Text, -Quoted, +Encoding)
%  Quoted has entities for `<`, `>`, `&` and what Encoding lacks: `ascii`, `iso_latin_1`, `utf8` or `unicode`.
xml_quote_cdata(Text, Quoted, Encoding) :-
    quoted(content, Encoding, Text, Quoted).

%! xml_quote_attribute(+Text, -Quoted)
%  Like xml_quote_attribute/3, for `ascii`.
xml_quote_attribute(Text, Quoted) :-
    xml_quote_attribute(Text, Quoted, ascii).

%! xml_quote_attribute(+Text, -Quoted, +Encoding)
%  Like xml_quote_cdata/3, with an entity for the double quote too.
xml_quote_attribute(Text, Quoted, Encoding) :-
    quoted(attribute, Encoding, Text, Quoted).

quoted(Place, Encoding, Text, Quoted) :-
    must_be(atom, Encoding),
    ( last_code(Encoding, Last) -> true ; domain_error(encoding, Encoding) ),
    must_be(atomic, Text),
    atom_codes(Text, Codes),
    foldl(spelling(Place, Last), Codes, Spelled, []),
    ( Spelled == Codes -> Quoted = Text ; atom_codes(Quoted, Spelled) ).

last_code(ascii, 0x7f).
last_code(iso_latin_1, 0xff).
last_code(utf8, 0x10ffff).
last_code(unicode, 0x10ffff).

spelling(Place, Last, Code, Spelled, Rest) :-
    (   entity(Code, Place, Entity)
    ->  append(Entity, Rest, Spelled)
    ;   Code > Last
    ->  number_codes(Code, Digits),
        append([0'&, 0'#|Digits], [0';|Rest], Spelled)
    ;   Spelled = [Code|Rest]
    ).

entity(0'<, _, "&lt;").
entity(0'>, _, "&gt;").
entity(0'&, _, "&amp;").
entity(0'", attribute, "&quot;").
