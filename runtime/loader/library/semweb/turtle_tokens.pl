% The tokens of Turtle and TriG (W3C, 2014), each as Token-at(Line, Column).
%
% A token is iri(Text), name(Prefix, Local), label(Name), word(Name), tag(Name), text(Text),
% number(Type, Spelling), a mark such as `;`, `end`, or fault(Message).

:- module(turtle_tokens, ['$turtle_tokens'/2]).

%! '$turtle_tokens'(+Stream, -Tokens)
%  Reads up to a full stop, a brace or the end.
'$turtle_tokens'(Stream, [Token-at(Line, Column)|Tokens]) :-
    skip_layout(Stream),
    line_count(Stream, Line),
    line_position(Stream, Column),
    get_code(Stream, First),
    ( token(First, Stream, Found, Dots) -> Token = Found ; Token = fault('Illegal token'), Dots = [] ),
    (   Dots = [_|_]
    ->  line_position(Stream, After),
        ( Dots = [_] -> Last = '.' ; Last = fault('Several full stops') ),
        Tokens = [Last-at(Line, After)]
    ;   memberchk(Token, ['.', '{', '}', end])
    ->  Tokens = []
    ;   '$turtle_tokens'(Stream, Tokens)
    ).

skip_layout(Stream) :-
    peek_code(Stream, Code),
    (   ( Code =:= 32 ; Code =:= 10 ; Code =:= 9 ; Code =:= 13 ; Code =:= 0xFEFF )
    ->  get_code(Stream, _),
        skip_layout(Stream)
    ;   Code =:= 0'#
    ->  skip_comment(Stream),
        skip_layout(Stream)
    ;   true
    ).

skip_comment(Stream) :-
    get_code(Stream, Code),
    ( ( Code =:= 10 ; Code =:= 13 ; Code =:= -1 ) -> true ; skip_comment(Stream) ).

takes(Stream, Code) :-
    peek_code(Stream, Next),
    Next =:= Code,
    get_code(Stream, _).

% Dots are those that were read after a name or a number, and are no part of it.
token(-1, _, end, []) :- !.
token(0'<, Stream, iri(Text), []) :- !,
    address(Stream, Codes),
    atom_codes(Text, Codes).
token(Quote, Stream, text(Text), []) :-
    ( Quote =:= 0'" ; Quote =:= 0'\' ), !,
    (   takes(Stream, Quote)
    ->  ( takes(Stream, Quote) -> long_text(Stream, Quote, Codes) ; Codes = [] )
    ;   short_text(Stream, Quote, Codes)
    ),
    atom_codes(Text, Codes).
token(0'@, Stream, tag(Name), []) :- !,
    peek_code(Stream, First),
    is_letter(First),
    tag(Stream, Codes),
    atom_codes(Name, Codes).
token(0'^, Stream, ^^, []) :- !,
    takes(Stream, 0'^).
token(0'_, Stream, label(Name), Dots) :- !,
    takes(Stream, 0':),
    name(Stream, plain, Codes, [], Dots),
    Codes = [First|_],
    starts_local(First),
    atom_codes(Name, Codes).
token(First, Stream, number(Type, Spelling), Dots) :-
    ( is_digit(First) ; First =:= 0'+ ; First =:= 0'- ; First =:= 0'., peek_code(Stream, Next), is_digit(Next) ), !,
    numeral(First, Stream, Type, Codes, Dots),
    atom_codes(Spelling, Codes).
token(0':, Stream, name('', Local), Dots) :- !,
    local_name(Stream, Local, Dots).
token(First, Stream, Token, Dots) :-
    starts_prefix(First), !,
    name(Stream, plain, Codes, [], After),
    atom_codes(Name, [First|Codes]),
    (   After == [],
        takes(Stream, 0':)
    ->  Token = name(Name, Local),
        local_name(Stream, Local, Dots)
    ;   Token = word(Name),
        Dots = After
    ).
token(Code, _, Mark, []) :-
    memberchk(Code, ".,;[](){}="),
    char_code(Mark, Code).

address(Stream, Codes) :-
    get_code(Stream, Code),
    (   Code =:= 0'>
    ->  Codes = []
    ;   ( Code =:= 0'\\ -> get_code(Stream, Letter), code_point(Letter, Stream, Meant) ; Meant = Code ),
        Meant > 32,
        \+ is_excluded(Meant),
        Codes = [Meant|Rest],
        address(Stream, Rest)
    ).

is_excluded(0'<).  is_excluded(0'>).  is_excluded(0'").  is_excluded(0'{).  is_excluded(0'}).
is_excluded(0'|).  is_excluded(0'^).  is_excluded(0'`).  is_excluded(0'\\).

short_text(Stream, Quote, Codes) :-
    get_code(Stream, Code),
    (   Code =:= Quote
    ->  Codes = []
    ;   Code =\= 10, Code =\= 13,
        character(Code, Stream, Meant),
        Codes = [Meant|Rest],
        short_text(Stream, Quote, Rest)
    ).

long_text(Stream, Quote, Codes) :-
    get_code(Stream, Code),
    (   Code =:= Quote,
        takes(Stream, Quote)
    ->  (   takes(Stream, Quote)
        ->  Codes = []
        ;   Codes = [Quote, Quote|Rest],
            long_text(Stream, Quote, Rest)
        )
    ;   character(Code, Stream, Meant),
        Codes = [Meant|Rest],
        long_text(Stream, Quote, Rest)
    ).

character(Code, Stream, Meant) :-
    (   Code =:= 0'\\
    ->  get_code(Stream, Letter),
        ( escape(Letter, Meant) -> true ; code_point(Letter, Stream, Meant) )
    ;   Code >= 0,
        Meant = Code
    ).

escape(0't, 9).  escape(0'b, 8).  escape(0'n, 10).  escape(0'r, 13).  escape(0'f, 12).
escape(0'", 0'").  escape(0'\', 0'\').  escape(0'\\, 0'\\).

code_point(Letter, Stream, Code) :-
    ( Letter =:= 0'u -> length(Digits, 4) ; Letter =:= 0'U, length(Digits, 8) ),
    foldl(hex_digit(Stream), Digits, 0, Code),
    Code =< 0x10FFFF,
    Code >> 11 =\= 0x1B.

hex_digit(Stream, Digit, Sum0, Sum) :-
    get_code(Stream, Digit),
    Digit > 0,
    code_type(Digit, xdigit(Weight)),
    Sum is Sum0 * 16 + Weight.

tag(Stream, Codes) :-
    peek_code(Stream, Code),
    (   ( is_letter(Code) ; is_digit(Code) ; Code =:= 0'- )
    ->  get_code(Stream, _),
        Codes = [Code|Rest],
        tag(Stream, Rest)
    ;   Codes = []
    ).

numeral(First, Stream, Type, [First|Codes], Dots) :-
    digits(Stream, Codes, Fraction),
    ( ( is_digit(First) ; Codes \== Fraction ) -> Whole = true ; Whole = false ),
    (   First =:= 0'.
    ->  Plain = decimal, Exponent = Fraction, Dots = []
    ;   takes(Stream, 0'.)
    ->  digits(Stream, Places, Exponent),
        (   ( Places \== Exponent ; Whole == true, peek_string(Stream, 3, Ahead), is_exponent(Ahead) )
        ->  Plain = decimal, Fraction = [0'.|Places], Dots = []
        ;   Whole == true,
            Plain = integer, Fraction = Exponent, Dots = "."
        )
    ;   Whole == true,
        Plain = integer, Exponent = Fraction, Dots = []
    ),
    (   Dots == [],
        ( takes(Stream, 0'e) -> Letter = 0'e ; takes(Stream, 0'E), Letter = 0'E )
    ->  Type = double,
        Exponent = [Letter|Signed],
        ( member(Sign, "+-"), takes(Stream, Sign) -> Signed = [Sign|Power] ; Signed = Power ),
        digits(Stream, Power, []),
        Power \== []
    ;   Type = Plain,
        Exponent = []
    ).

is_exponent(Text) :-
    string_codes(Text, [Letter, Next|Later]),
    memberchk(Letter, "eE"),
    ( memberchk(Next, "+-") -> Later = [Digit] ; Digit = Next ),
    is_digit(Digit).

digits(Stream, Codes, Rest) :-
    peek_code(Stream, Code),
    (   is_digit(Code)
    ->  get_code(Stream, _),
        Codes = [Code|Later],
        digits(Stream, Later, Rest)
    ;   Codes = Rest
    ).

local_name(Stream, Local, Dots) :-
    peek_code(Stream, First),
    ( ( starts_local(First) ; memberchk(First, ":%\\") ) -> name(Stream, local, Codes, [], Dots) ; Codes = [], Dots = [] ),
    atom_codes(Local, Codes).

% Dots belong to a name only if more of it follows them.
name(Stream, Kind, Codes, Dots0, Dots) :-
    peek_code(Stream, Code),
    (   Code =:= 0'.
    ->  get_code(Stream, _),
        name(Stream, Kind, Codes, [Code|Dots0], Dots)
    ;   ( continues_name(Code) ; Kind == local, memberchk(Code, ":%\\") )
    ->  get_code(Stream, _),
        append(Dots0, Part, Codes),
        name_part(Code, Stream, Part, Rest),
        name(Stream, Kind, Rest, [], Dots)
    ;   Codes = [],
        Dots = Dots0
    ).

name_part(0'%, Stream, [0'%, High, Low|Rest], Rest) :- !,
    foldl(hex_digit(Stream), [High, Low], 0, _).
name_part(0'\\, Stream, [Code|Rest], Rest) :- !,
    get_code(Stream, Code),
    memberchk(Code, "_~.-!$&'()*+,;=/?#@%").
name_part(Code, _, [Code|Rest], Rest).

is_digit(Code) :- Code >= 0'0, Code =< 0'9.

is_letter(Code) :- Lower is Code \/ 32, Lower >= 0'a, Lower =< 0'z.

starts_prefix(Code) :-
    (   Code < 128
    ->  is_letter(Code)
    ;   among(Code, [ 0xC0-0xD6, 0xD8-0xF6, 0xF8-0x2FF, 0x370-0x37D, 0x37F-0x1FFF, 0x200C-0x200D, 0x2070-0x218F,
                      0x2C00-0x2FEF, 0x3001-0xD7FF, 0xF900-0xFDCF, 0xFDF0-0xFFFD, 0x10000-0xEFFFF
                    ])
    ).

starts_local(Code) :- ( starts_prefix(Code) -> true ; is_digit(Code) -> true ; Code =:= 0'_ ).

continues_name(Code) :-
    ( starts_local(Code) -> true ; Code < 128 -> Code =:= 0'- ; among(Code, [0xB7-0xB7, 0x300-0x36F, 0x203F-0x2040]) ).

among(Code, [Low-High|Ranges]) :-
    ( Code > High -> among(Code, Ranges) ; Code >= Low ).
