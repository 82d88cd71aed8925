% Reading a line as words.

:- module(readln, [readln/1]).

%! readln(-Words)
%  Words are the words, unsigned numbers and punctuation marks of the next line of input.
readln(Words) :-
    current_input(Stream),
    read_line_to_codes(Stream, Codes),
    (   is_list(Codes)
    ->  words(Read, Codes, [])
    ;   Read = []
    ),
    Words = Read.

words(Words) -->
    blanks,
    (   word(Word)
    ->  { Words = [Word|Rest] },
        words(Rest)
    ;   { Words = [] }
    ).

word(Number) -->
    digits(Whole),
    (   [0'.],
        digits([First|Fraction])
    ->  { append([0'0|Whole], [0'.,First|Fraction], Codes) }
    ;   { Whole = [_|_], Codes = Whole }
    ),
    { number_codes(Number, Codes) }.
word(Atom) -->
    csyms([First|Rest]),
    { atom_codes(Atom, [First|Rest]) }.
word(Mark) -->
    [Code],
    { char_code(Mark, Code) }.
