% Small grammars over character codes: spaces, digits, numbers and stretches of text.

:- module(dcg_basics,
          [ white//0, whites//0, blank//0, blanks//0, blanks_to_nl//0, nonblank//1, nonblanks//1,
            digit//1, digits//1, integer//1, float//1, number//1,
            xdigit//1, xdigits//1, xinteger//1,
            string//1, string_without//2, alpha_to_lower//1, atom//1,
            csym//1, csyms//1, prolog_var_name//1, eol//0, eos//0, remainder//1
          ]).

%! white//
%  A space or a tab.
white -->
    [Code],
    { nonvar(Code), code_type(Code, white) }.

%! whites//
%  As many spaces and tabs as there are.
whites -->
    (   white
    ->  whites
    ;   []
    ).

%! blank//
%  A layout character, newlines included.
blank -->
    [Code],
    { nonvar(Code), code_type(Code, space) }.

%! blanks//
%  As many layout characters as there are.
blanks -->
    (   blank
    ->  blanks
    ;   []
    ).

%! blanks_to_nl//
%  Layout up to and including a newline, or up to the end.
blanks_to_nl -->
    (   [0'\n]
    ->  []
    ;   blank
    ->  blanks_to_nl
    ;   eos
    ).

%! nonblank(?Code)//
%  A visible character.
nonblank(Code) -->
    [Code],
    { code_type(Code, graph) }.

%! nonblanks(?Codes)//
%  As many visible characters as there are.
nonblanks([Code|Codes]) -->
    nonblank(Code),
    !,
    nonblanks(Codes).
nonblanks([]) -->
    [].

%! digit(?Code)//
%  A decimal digit.
digit(Code) -->
    [Code],
    (   { integer(Code) }
    ->  { Code >= 0'0, Code =< 0'9 }
    ;   { code_type(Code, digit) }
    ).

%! digits(?Codes)//
%  As many decimal digits as there are.
digits([Code|Codes]) -->
    digit(Code),
    !,
    digits(Codes).
digits([]) -->
    [].

%! integer(?Integer)//
%  Reads or writes an integer, which may have a sign.
integer(Integer, Codes, Rest) :-
    (   nonvar(Integer)
    ->  must_be(integer, Integer),
        written(Integer, Codes, Rest)
    ;   signed_digits(Text, [], Codes, Rest),
        number_codes(Integer, Text)
    ).

%! number(?Number)//
%  Reads or writes an integer or a float.
number(Number, Codes, Rest) :-
    (   nonvar(Number)
    ->  must_be(number, Number),
        written(Number, Codes, Rest)
    ;   number_text(Text, Codes, Rest),
        number_codes(Number, Text)
    ).

%! float(?Float)//
%  Like number//1, for floats alone.
float(Float, Codes, Rest) :-
    (   nonvar(Float)
    ->  must_be(float, Float),
        written(Float, Codes, Rest)
    ;   number(Float, Codes, Rest),
        float(Float)
    ).

written(Term, Codes, Rest) :-
    format(atom(Text), '~w', [Term]),
    atom_codes(Text, Written),
    append(Written, Rest, Codes).

number_text(Text) -->
    signed_digits(Text, AfterWhole),
    (   [0'.],
        some_digits(Fraction, AfterFraction)
    ->  { AfterWhole = [0'.|Fraction] },
        (   exponent_mark
        ->  exponent(AfterFraction)
        ;   { AfterFraction = [] }
        )
    ;   exponent_mark
    ->  exponent(Exponent),
        { AfterWhole = [0'., 0'0|Exponent] }
    ;   { AfterWhole = [] }
    ).

exponent_mark -->
    (   [0'e]
    ->  []
    ;   [0'E]
    ).

exponent([0'e|Text]) -->
    signed_digits(Text, []).

signed_digits(Text, Tail) -->
    (   [0'-]
    ->  { Text = [0'-|Digits] }
    ;   [0'+]
    ->  { Text = Digits }
    ;   { Text = Digits }
    ),
    some_digits(Digits, Tail).

some_digits([Code|Codes], Tail) -->
    digit(Code),
    (   some_digits(Codes, Tail)
    ->  []
    ;   { Codes = Tail }
    ).

%! xdigit(-Weight)//
%  A hexadecimal digit.
xdigit(Weight) -->
    [Code],
    { code_type(Code, xdigit(Weight)) }.

%! xdigits(-Weights)//
%  As many hexadecimal digits as there are.
xdigits([Weight|Weights]) -->
    xdigit(Weight),
    !,
    xdigits(Weights).
xdigits([]) -->
    [].

%! xinteger(?Integer)//
%  Reads or writes an integer in hexadecimal.
xinteger(Integer, Codes, Rest) :-
    (   nonvar(Integer)
    ->  format(atom(Text), '~16r', [Integer]),
        written(Text, Codes, Rest)
    ;   xdigits(Weights, Codes, After),
        Weights = [_|_],
        Rest = After,
        foldl(add_hexadecimal_digit, Weights, 0, Integer)
    ).

add_hexadecimal_digit(Weight, Before, After) :-
    After is Before * 16 + Weight.

%! string(-Codes)//
%  Any text, the shortest first.
string([]) -->
    [].
string([Code|Codes]) -->
    [Code],
    string(Codes).

%! string_without(+Stops, -Codes)//
%  All the text before one of the characters in Stops, or before the end.
string_without(Stops, Codes) -->
    (   { is_list(Stops) }
    ->  text_before(Codes, Stops)
    ;   { string_codes(Stops, StopCodes) },
        text_before(Codes, StopCodes)
    ).

text_before([Code|Codes], Stops) -->
    [Code],
    { \+ memberchk(Code, Stops) },
    !,
    text_before(Codes, Stops).
text_before([], _) -->
    [].

%! alpha_to_lower(?Lower)//
%  A letter, digit or underscore, with Lower its lower-case form.
alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { code_type(Code, upper(Small)) }
    ->  { Lower = Small }
    ;   { code_type(Code, alpha), Lower = Code }
    ).

%! atom(+Term)//
%  The text that write/1 gives for Term.
atom(Term, Codes, Rest) :-
    nonvar(Term),
    written(Term, Codes, Rest).

%! csym(?Code)//
%  A letter, digit or underscore.
csym(Code) -->
    [Code],
    { nonvar(Code), code_type(Code, csym) }.

%! csyms(?Codes)//
%  As many letters, digits and underscores as there are.
csyms([Code|Codes]) -->
    csym(Code),
    !,
    csyms(Codes).
csyms([]) -->
    [].

%! prolog_var_name(-Name)//
%  The name of a Prolog variable, as an atom.
prolog_var_name(Name) -->
    [First],
    (   { First == 0'_ }
    ->  []
    ;   { code_type(First, upper) }
    ),
    csyms(Codes),
    { atom_codes(Name, [First|Codes]) }.

%! eol//
%  A newline, a carriage return and newline, or the end.
eol -->
    (   [0'\n]
    ->  []
    ;   [0'\r, 0'\n]
    ->  []
    ;   eos
    ).

%! eos//
%  The end of the input.
eos([], []).

%! remainder(-Codes)//
%  All of the input that is left.
remainder(Codes, Codes, []).
