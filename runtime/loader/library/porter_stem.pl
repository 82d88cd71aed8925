% Splitting text into tokens. The stemmer that gives SWI-Prolog's library its name is not here.

:- module(porter_stem, [tokenize_atom/2]).

%! tokenize_atom(+Text, -Tokens)
%  Tokens are the words, numbers and punctuation marks of Text.
tokenize_atom(Text, Tokens) :-
    string_codes(Text, Codes),
    tokens(Found, Codes, []),
    Tokens = Found.

tokens(Tokens) -->
    blanks,
    (   token(Token)
    ->  { Tokens = [Token|Rest] },
        tokens(Rest)
    ;   { Tokens = [] }
    ).

token(Number) -->
    \+ [0'+],
    (   number(Number)
    ;   integer(Number)
    ).
token(Word) -->
    letters([First|Rest]),
    { atom_codes(Word, [First|Rest]) }.
token(Mark) -->
    [Code],
    { char_code(Mark, Code) }.

letters([Code|Codes]) -->
    [Code],
    { Code =\= 0'_, code_type(Code, alnum) },
    !,
    letters(Codes).
letters([]) -->
    [].
