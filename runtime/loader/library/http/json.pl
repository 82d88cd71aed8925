% JSON, as terms json([Name=Value, ...]) or as dicts.
%
% The options true/1, false/1 and null/1 give the terms for those constants. Reading also takes
% string/1 or value_string_as/1 (`atom`, `string` or `codes`), end_of_file/1 and default_tag/1.
% Writing takes width(0) for one line, and step/1, indent/1 and tab/1 for the layout.

:- module(json,
          [ json_read/2, json_read/3, json_write/2, json_write/3, atom_json_term/3,
            json_read_dict/2, json_read_dict/3, json_write_dict/2, json_write_dict/3,
            atom_json_dict/3, is_json_term/1, is_json_term/2
          ]).

% style(Form, True, False, Null, Strings, Tag)
style(Form, Options, style(Form, True, False, Null, Strings, Tag)) :-
    must_be(list, Options),
    (   member(Option, Options),
        ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
        memberchk(Name, [tag, qqdict, serialize_unknown])
    ->  domain_error(json_option, Option)
    ;   true
    ),
    maplist(constant_term(Form, Options), [true, false, null], [True, False, Null]),
    (   Form == dict
    ->  option(value_string_as(Strings), Options, string)
    ;   option(string(Strings), Options, atom)
    ),
    option(default_tag(Tag), Options, _).

constant_term(Form, Options, Name, Term) :-
    Option =.. [Name, Term],
    ( Form == dict -> Usual = Name ; Usual = @(Name) ),
    option(Option, Options, Usual).

%! json_read(+Stream, -Term)
%  Reads one value; its constants are @(true), @(false) and @(null), and its strings are atoms.
json_read(Stream, Term) :-
    json_read(Stream, Term, []).

%! json_read(+Stream, -Term, +Options)
%  Like json_read/2, with options.
json_read(Stream, Term, Options) :-
    read_whole(term, Stream, Term, Options).

%! json_read_dict(+Stream, -Dict)
%  Reads one value, with dicts for its objects and strings for its strings.
json_read_dict(Stream, Dict) :-
    json_read_dict(Stream, Dict, []).

%! json_read_dict(+Stream, -Dict, +Options)
%  Like json_read_dict/2, with options.
json_read_dict(Stream, Dict, Options) :-
    read_whole(dict, Stream, Dict, Options).

read_whole(Form, Stream, Term, Options) :-
    style(Form, Options, Style),
    next(Stream, First),
    (   First =:= -1,
        option(end_of_file(End), Options),
        End \== error
    ->  Term = End
    ;   value(First, Stream, Style, Found),
        Term = Found
    ).

% Takes the next code that is no layout.
next(Stream, Code) :-
    get_code(Stream, First),
    (   memberchk(First, [32, 9, 10, 13])
    ->  next(Stream, Code)
    ;   First =:= 0'/
    ->  get_code(Stream, Second),
        skip_comment(Second, Stream),
        next(Stream, Code)
    ;   Code = First
    ).

skip_comment(Code, Stream) :-
    (   Code =:= 0'/
    ->  skip(Stream, 10)
    ;   Code =:= 0'*
    ->  skip_block(0, Stream)
    ;   refuse(illegal_comment, Stream)
    ).

skip_block(Previous, Stream) :-
    get_code(Stream, Code),
    (   Code =:= -1
    ->  refuse(unterminated_comment, Stream)
    ;   Previous =:= 0'*, Code =:= 0'/
    ->  true
    ;   skip_block(Code, Stream)
    ).

refuse(Fault, Stream) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Count),
    throw(error(syntax_error(json(Fault)), stream(Stream, Line, Column, Count))).

value(First, Stream, Style, Value) :-
    (   First =:= 0'"
    ->  characters(Stream, Codes),
        arg(5, Style, Strings),
        as_text(Strings, Codes, Value)
    ;   First =:= 0'[
    ->  next(Stream, Next),
        elements(Next, Stream, Style, Value)
    ;   First =:= 0'{
    ->  next(Stream, Next),
        members(Next, Stream, Style, Members),
        object(Style, Members, Value)
    ;   First =:= -1
    ->  refuse(unexpected_end_of_file, Stream)
    ;   word(Stream, Codes),
        bare_value([First|Codes], Style, Value)
    ->  true
    ;   refuse(illegal_json, Stream)
    ).

as_text(atom, Codes, Atom) :- atom_codes(Atom, Codes).
as_text(string, Codes, String) :- string_codes(String, Codes).
as_text(codes, Codes, Codes).

word(Stream, Codes) :-
    peek_code(Stream, Code),
    (   Code > 0,
        ( code_type(Code, alnum) ; memberchk(Code, "+-.") )
    ->  get_code(Stream, _),
        Codes = [Code|Rest],
        word(Stream, Rest)
    ;   Codes = []
    ).

bare_value("true", Style, Value) :- arg(2, Style, Value).
bare_value("false", Style, Value) :- arg(3, Style, Value).
bare_value("null", Style, Value) :- arg(4, Style, Value).
bare_value(Codes, _, Number) :-
    phrase(numeral(Spelling), Codes),
    number_codes(Number, Spelling).

% Prolog wants a fraction before an exponent.
numeral(Spelling) -->
    ( "-" -> { Spelling = [0'-|Whole] } ; { Spelling = Whole } ),
    digits(Whole, Fraction),
    (   "."
    ->  { Fraction = [0'.|Places] },
        digits(Places, Exponent),
        ( exponent(Exponent) -> [] ; { Exponent = [] } )
    ;   exponent(Exponent)
    ->  { Fraction = [0'., 0'0|Exponent] }
    ;   { Fraction = [] }
    ).

exponent([0'e, Sign|Digits]) -->
    ( "e" ; "E" ),
    ( [Sign], { memberchk(Sign, "+-") } -> [] ; { Sign = 0'+ } ),
    digits(Digits, []).

digits([Digit|Digits], Rest) -->
    [Digit],
    { between(0'0, 0'9, Digit) },
    ( digits(Digits, Rest) -> [] ; { Digits = Rest } ).

characters(Stream, Codes) :-
    get_code(Stream, Code),
    (   Code =:= 0'"
    ->  Codes = []
    ;   Code =:= -1
    ->  refuse(eof_in_string, Stream)
    ;   ( Code =:= 0'\\ -> escape(Stream, Meant) ; Meant = Code ),
        Codes = [Meant|Rest],
        characters(Stream, Rest)
    ).

letter(0'", 0'").
letter(0'\\, 0'\\).
letter(0'b, 8).
letter(0'f, 12).
letter(0'n, 10).
letter(0'r, 13).
letter(0't, 9).

escape(Stream, Code) :-
    get_code(Stream, Letter),
    (   ( letter(Letter, Code) ; Letter =:= 0'/, Code = Letter )
    ->  true
    ;   Letter =:= 0'u,
        unit(Stream, First),
        (   First >> 11 =\= 0x1B
        ->  Code = First
        ;   First < 0xDC00, get_code(Stream, 0'\\), get_code(Stream, 0'u),
            unit(Stream, Second),
            Second >> 10 =:= 0x37,
            Code is 0x10000 + (First /\ 0x3FF) << 10 + Second /\ 0x3FF
        )
    ->  true
    ;   refuse(illegal_string_escape, Stream)
    ).

unit(Stream, Unit) :-
    foldl(add_digit(Stream), [_, _, _, _], 0, Unit).

add_digit(Stream, _, Sum0, Sum) :-
    get_code(Stream, Code),
    Code > 0,
    code_type(Code, xdigit(Weight)),
    Sum is Sum0 * 16 + Weight.

elements(First, Stream, Style, Elements) :-
    (   First =:= 0']
    ->  Elements = []
    ;   Elements = [Element|Others],
        value(First, Stream, Style, Element),
        after_item(0'], illegal_array, Stream, Next),
        elements(Next, Stream, Style, Others)
    ).

after_item(Closer, Fault, Stream, Next) :-
    next(Stream, Code),
    (   Code =:= 0',
    ->  next(Stream, Next)
    ;   Code =:= Closer
    ->  Next = Code
    ;   refuse(Fault, Stream)
    ).

members(First, Stream, Style, Members) :-
    (   First =:= 0'}
    ->  Members = []
    ;   First =:= 0'",
        characters(Stream, Codes),
        next(Stream, 0':)
    ->  atom_codes(Name, Codes),
        Members = [Name = Value|Others],
        next(Stream, Start),
        value(Start, Stream, Style, Value),
        after_item(0'}, illegal_object, Stream, Next),
        members(Next, Stream, Style, Others)
    ;   refuse(illegal_object, Stream)
    ).

object(style(term, _, _, _, _, _), Members, json(Members)).
object(style(dict, _, _, _, _, Usual), Members, Dict) :-
    copy_term(Usual, Tag),
    maplist(with_key, Members, Entries),
    dict_create(Dict, Tag, Entries).

with_key(Name = Value, Key-Value) :-
    ( atom_number(Name, Number), integer(Number), atom_length(Number, Length), atom_length(Name, Length) -> Key = Number ; Key = Name ).

%! json_write(+Stream, +Term)
%  Writes a term of the form that json_read/2 gives; it may hold dicts.
json_write(Stream, Term) :-
    json_write(Stream, Term, []).

%! json_write(+Stream, +Term, +Options)
%  Like json_write/2, with options.
json_write(Stream, Term, Options) :-
    write_whole(term, Stream, Term, Options).

%! json_write_dict(+Stream, +Dict)
%  Writes a term of the form that json_read_dict/2 gives.
json_write_dict(Stream, Dict) :-
    json_write_dict(Stream, Dict, []).

%! json_write_dict(+Stream, +Dict, +Options)
%  Like json_write_dict/2, with options.
json_write_dict(Stream, Dict, Options) :-
    write_whole(dict, Stream, Dict, Options).

write_whole(Form, Stream, Term, Options) :-
    style(Form, Options, Style),
    option(width(Width), Options, 72),
    option(step(Step), Options, 2),
    option(indent(Column), Options, 0),
    option(tab(Tab), Options, 0),
    write_value(Term, Column, out(Stream, Style, Width, Step-Tab)).

write_value(Term, Column, Out) :-
    Out = out(Stream, Style, _, _),
    must_be(nonvar, Term),
    (   nth1(Number, [_, true, false, null], Constant),
        nonvar(Constant),
        arg(Number, Style, Own),
        ( Term == Own ; Term == @(Constant) )
    ->  write(Stream, Constant)
    ;   number(Term)
    ->  ( Term - Term =:= 0 -> write(Stream, Term) ; type_error(json_number, Term) )
    ;   is_list(Term)
    ->  write_items(Term, '[]', Column, Out)
    ;   atomic(Term)
    ->  write_string(Stream, Term)
    ;   ( Term = json(Entries) ; is_dict(Term), dict_pairs(Term, _, Entries) )
    ->  maplist(as_member, Entries, Members),
        write_items(Members, '{}', Column, Out)
    ;   type_error(json_term, Term)
    ).

as_member(Entry, '$member'(Name, Value)) :-
    must_be(nonvar, Entry),
    ( ( Entry = (Name = Value) ; Entry = Name-Value ; Entry =.. [Name, Value] ) -> true ; type_error(pair, Entry) ).

% What fits in the width stays on one line.
write_items(Items, Brackets, Column, Out) :-
    Out = out(Stream, _, Width, Step-Tab),
    atom_chars(Brackets, [Open, Close]),
    put_char(Stream, Open),
    (   ( Width =:= 0 ; Room is Width - Column, foldl(fits, Items, Room, _) )
    ->  foldl(write_item(Column, Out), Items, '', _)
    ;   Inner is Column + Step,
        line_break(Inner, Tab, Break),
        foldl(write_apart(Break, Inner, Out), Items, '', _),
        line_break(Column, Tab, Last),
        write(Stream, Last)
    ),
    put_char(Stream, Close).

line_break(Column, Tab, Break) :-
    ( Tab > 1 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs = 0, Spaces = Column ),
    format(atom(Break), '~n~*c~*c', [Tabs, 9, Spaces, 32]).

write_apart(Break, Column, Out, Item, Before, ',') :-
    atom_concat(Before, Break, Gap),
    write_item(Column, Out, Item, Gap, _).

write_item(Column, Out, Item, Before, ', ') :-
    arg(1, Out, Stream),
    write(Stream, Before),
    (   nonvar(Item),
        Item = '$member'(Name, Value)
    ->  write_string(Stream, Name),
        put_char(Stream, :),
        write_value(Value, Column, Out)
    ;   write_value(Item, Column, Out)
    ).

% An estimate of the room that is left after a term, which fails as soon as there is none.
fits(Term, Room0, Room) :-
    (   atomic(Term)
    ->  atom_length(Term, Length),
        Room is Room0 - Length - 3,
        Room > 0
    ;   is_list(Term)
    ->  foldl(fits, Term, Room0, Room)
    ;   compound(Term)
    ->  Term =.. [_|Parts],
        foldl(fits, Parts, Room0, Room)
    ;   Room = Room0
    ).

write_string(Stream, Text) :-
    atom_codes(Text, Codes),
    put_char(Stream, '"'),
    forall(member(Code, Codes), write_character(Stream, Code)),
    put_char(Stream, '"').

write_character(Stream, Code) :-
    (   letter(Letter, Code)
    ->  format(Stream, '\\~c', [Letter])
    ;   Code < 32
    ->  format(Stream, '\\u~|~`0t~16r~4+', [Code])
    ;   put_code(Stream, Code)
    ).

%! atom_json_term(?Text, ?Term, +Options)
%  Text spells Term, as json_read/3 reads it. The option as/1 asks for an `atom`, `string` or `codes`.
atom_json_term(Text, Term, Options) :-
    spelling(term, Text, Term, Options).

%! atom_json_dict(?Text, ?Dict, +Options)
%  Like atom_json_term/3, with dicts.
atom_json_dict(Text, Dict, Options) :-
    spelling(dict, Text, Dict, Options).

spelling(Form, Text, Term, Options) :-
    (   nonvar(Text)
    ->  setup_call_cleanup(open_string(Text, Stream), read_whole(Form, Stream, Term, Options), close(Stream))
    ;   option(as(Kind), Options, atom),
        Sink =.. [Kind, Text],
        with_output_to(Sink, write_whole(Form, current_output, Term, Options))
    ).

%! is_json_term(@Term)
%  json_write/2 can write Term.
is_json_term(Term) :-
    is_json_term(Term, []).

%! is_json_term(@Term, +Options)
%  json_write/3 can write Term with Options.
is_json_term(Term, Options) :-
    acyclic_term(Term),
    catch(spelling(term, _, Term, [width(0)|Options]), error(_, _), fail).
