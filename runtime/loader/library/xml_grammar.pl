% The grammar of XML 1.0 (W3C, 2008), without validation. Of a document type it reads only the entities.
%
% A node is element(Name, Attributes, Nodes), pi(Atom) or text(Codes). An attribute is Name=Codes.

:- module(xml_grammar, ['$xml_nodes'/3]).

:- meta_predicate within(0, ?, ?).

%! '$xml_nodes'(+Codes, +Entities, -Nodes)
%  Entities are pairs Name-Codes. A fault is thrown as xml_fault(Message, CountOfCodesLeft).
'$xml_nodes'(Codes, Entities, Nodes) :-
    top_level(Entities, Nodes, Codes, []).

fault(Format, Arguments, Rest, _) :-
    format(atom(Message), Format, Arguments),
    length(Rest, Left),
    throw(xml_fault(Message, Left)).

top_level(Entities, Nodes) -->
    blanks,
    (   at_end
    ->  { Nodes = [] }
    ;   "<!DOCTYPE"
    ->  document_type(Entities, All),
        top_level(All, Nodes)
    ;   "<!--"
    ->  closed_by("-->", _),
        top_level(Entities, Nodes)
    ;   "<?xml", blank
    ->  closed_by("?>", _),
        top_level(Entities, Nodes)
    ;   "<"
    ->  markup(Entities, Node),
        { Nodes = [Node|More] },
        top_level(Entities, More)
    ;   fault('Text outside an element', [])
    ).

markup(Entities, Node) -->
    (   "?"
    ->  closed_by("?>", Codes),
        { atom_codes(Instruction, Codes), Node = pi(Instruction) }
    ;   name(Name),
        attributes(Entities, Attributes),
        { Node = element(Name, Attributes, Nodes) },
        (   "/>"
        ->  { Nodes = [] }
        ;   expect(0'>),
            content(Name, Entities, Nodes)
        )
    ).

content(Name, Entities, Nodes) -->
    text(Entities, Codes),
    { Codes == [] -> Nodes = Rest ; Nodes = [text(Codes)|Rest] },
    (   "</"
    ->  (   name(Name)
        ->  blanks,
            expect(0'>),
            { Rest = [] }
        ;   fault('Expected the end tag of "~w"', [Name])
        )
    ;   "<"
    ->  markup(Entities, Node),
        { Rest = [Node|More] },
        content(Name, Entities, More)
    ;   fault('Expected the end tag of "~w"', [Name])
    ).

text(_, [], [], []).
text(Entities, Codes, [Code|Input], Rest) :-
    (   Code == 0'&
    ->  reference(Entities, Codes, More, Input, After),
        text(Entities, More, After, Rest)
    ;   Code \== 0'<
    ->  Codes = [Code|More],
        text(Entities, More, Input, Rest)
    ;   literally("!--", Input, Comment)
    ->  closed_by("-->", _, Comment, After),
        text(Entities, Codes, After, Rest)
    ;   literally("![CDATA[", Input, Section)
    ->  closed_by("]]>", Data, Section, After),
        append(Data, More, Codes),
        text(Entities, More, After, Rest)
    ;   Codes = [],
        Rest = [Code|Input]
    ).

% After an ampersand. A character goes to the text; an entity's replacement is read next.
reference(Entities, Codes, More) -->
    (   "#"
    ->  character(Code),
        { Codes = [Code|More] }
    ;   name(Name),
        expect(0';),
        (   { predefined(Name, Code) }
        ->  { Codes = [Code|More] }
        ;   { Codes = More },
            replace(Name, Entities)
        )
    ).

predefined(lt, 0'<).
predefined(gt, 0'>).
predefined(amp, 0'&).
predefined(quot, 0'").
predefined(apos, 0'\').

replace(Name, Entities, Input, Replaced) :-
    (   memberchk(Name-Codes, Entities)
    ->  append(Codes, Input, Replaced)
    ;   fault('The entity "~w" is not defined', [Name], Input, _)
    ).

character(Code) -->
    ( "x" -> { Radix = 16 } ; { Radix = 10 } ),
    (   digits(Radix, 0, Code),
        ";",
        { Code > 0, Code =< 0x10FFFF, \+ between(0xD800, 0xDFFF, Code) }
    ->  []
    ;   fault('Bad character reference', [])
    ).

digits(Radix, Sum, Value) -->
    (   [Digit],
        { Sum =< 0x10FFFF, code_type(Digit, xdigit(Weight)), Weight < Radix }
    ->  { Next is Sum * Radix + Weight },
        digits(Radix, Next, Value)
    ;   { Value = Sum }
    ).

attributes(Entities, Attributes) -->
    blanks,
    (   \+ \+ ( [Code], { starts_name(Code) } )
    ->  name(Name),
        blanks,
        expect(0'=),
        blanks,
        quoted(Quoted),
        within(attribute_value(Entities, Value, Quoted, [])),
        { Attributes = [Name=Value|More] },
        attributes(Entities, More)
    ;   { Attributes = [] }
    ).

% Runs a goal on a text that was cut from the input, and places its faults here.
within(Goal) -->
    { catch(Goal, xml_fault(Message, _), true) },
    ( { var(Message) } -> [] ; fault('~w', [Message]) ).

attribute_value(Entities, Value) -->
    (   "&"
    ->  reference(Entities, Value, More),
        attribute_value(Entities, More)
    ;   blank
    ->  { Value = [0'\s|More] },
        attribute_value(Entities, More)
    ;   [Code]
    ->  { Value = [Code|More] },
        attribute_value(Entities, More)
    ;   { Value = [] }
    ).

document_type(Given, Entities) -->
    (   ">"
    ->  { Entities = Given }
    ;   "["
    ->  declarations(Declared),
        { append(Given, Declared, All) },
        within(expect_finite(All)),
        document_type(All, Entities)
    ;   declaration_part,
        document_type(Given, Entities)
    ).

declarations(Entities) -->
    blanks,
    (   "]"
    ->  { Entities = [] }
    ;   "<!--"
    ->  closed_by("-->", _),
        declarations(Entities)
    ;   "<!ENTITY", blanks, \+ "%", name(Name), blanks, \+ \+ quote(_)
    ->  quoted(Quoted),
        within(entity_value(Value, Quoted, [])),
        { Entities = [Name-Value|More] },
        declaration_end,
        declarations(More)
    ;   "<!ATTLIST"
    ->  attribute_list,
        declarations(Entities)
    ;   expect(0'<),
        declaration_end,
        declarations(Entities)
    ).

% Only a default value is quoted there. To skip it would lose attributes.
attribute_list -->
    (   ">"
    ->  []
    ;   quote(_)
    ->  fault('Default values of attributes are not supported', [])
    ;   declaration_part,
        attribute_list
    ).

declaration_end -->
    ( ">" -> [] ; declaration_part, declaration_end ).

declaration_part -->
    (   quote(Quote)
    ->  closed_by([Quote], _)
    ;   [_]
    ->  []
    ;   fault('Expected ">"', [])
    ).

entity_value(Value) -->
    (   ( "&#" -> character(Code) ; [Code] )
    ->  { Value = [Code|More] },
        entity_value(More)
    ;   { Value = [] }
    ).

% Takes away the entities that mention none of those left. Any that stay would be replaced for ever.
expect_finite(Entities) :-
    (   Entities = [Name-_|_]
    ->  include(mentions_any(Entities), Entities, Left),
        (   same_length(Left, Entities)
        ->  fault('Replacing the entity "~w" never ends', [Name], [], _)
        ;   expect_finite(Left)
        )
    ;   true
    ).

mentions_any(Entities, _-Codes) :-
    append(_, [0'&|After], Codes),
    name_codes(Letters, After, [0';|_]),
    atom_codes(Name, Letters),
    \+ predefined(Name, _),
    memberchk(Name-_, Entities),
    !.

quoted(Codes) -->
    ( quote(Quote) -> closed_by([Quote], Codes) ; fault('Expected a quoted value', []) ).

quote(Quote) -->
    [Quote],
    { Quote == 0'" -> true ; Quote == 0'\' }.

closed_by(End, Codes) -->
    ( up_to(End, Codes) -> [] ; fault('Expected ~s', [End]) ).

up_to(End, Codes) -->
    (   literally(End)
    ->  { Codes = [] }
    ;   [Code],
        { Codes = [Code|More] },
        up_to(End, More)
    ).

literally([]) --> [].
literally([Code|Codes]) --> [Code], literally(Codes).

name(Name) -->
    (   [First],
        { starts_name(First) }
    ->  name_codes(Others),
        { atom_codes(Found, [First|Others]), Name = Found }
    ;   fault('Expected a name', [])
    ).

name_codes(Codes) -->
    (   [Code],
        { continues_name(Code) }
    ->  { Codes = [Code|More] },
        name_codes(More)
    ;   { Codes = [] }
    ).

starts_name(Code) :-
    (   Code >= 0'a
    ->  ( Code =< 0'z -> true ; Code >= 0xC0 )
    ;   Code >= 0'A
    ->  ( Code =< 0'Z -> true ; Code == 0'_ )
    ;   Code == 0':
    ).

continues_name(Code) :-
    (   starts_name(Code)
    ->  true
    ;   Code >= 0'-, Code =< 0'9
    ->  Code \== 0'/
    ;   Code == 0xB7
    ).

expect(Code) -->
    ( [Code] -> [] ; fault('Expected "~c"', [Code]) ).

blanks -->
    ( blank -> blanks ; [] ).

blank -->
    [Code],
    { Code =< 0'\s }.

at_end([], []).
