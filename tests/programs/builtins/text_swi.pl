% Strings, Unicode, joining, splitting and character classes, as SWI-Prolog has them.
% Reference: swipl

:- expects_dialect(swi).

main :-
    forall(goal(Goal), show(Goal)),
    forall(member(Separators-Padding, [""-" ", ","-"", ","-" ", ", "-" ", ","-",", " ,"-" ,"]),
           (   findall(Parts, ( short_text(Text), split_string(Text, Separators, Padding, Parts) ), All),
               writeq(All), nl
           )),
    forall(ascii_class(Class),
           (   findall(Code, ( between(0, 127, Code), code_type(Code, Class) ), Codes),
               length(Codes, Count), sum_list(Codes, Sum), functor(Class, Name, Arity),
               writeq(Name/Arity-Count-Sum), nl
           )),
    atom_codes(Wide, [0'a, 233, 0x4e2d, 0x1f600, 233]),
    atom_length(Wide, Length), writeq(Length), nl,
    forall(( sub_atom(Wide, Before, 2, After, Part), atom_codes(Part, Codes) ), (writeq(Before-After-Codes), nl)),
    forall(( char_code(Char, 233), sub_string(Wide, Before, _, _, Char) ), (writeq(Before), nl)),
    string_code(4, Wide, Fourth), writeq(Fourth), nl.

short_text(Text) :-
    length(Chars, 3),
    maplist(sample_char, Chars),
    string_chars(Text, Chars).

sample_char(a).
sample_char(' ').
sample_char(',').

ascii_class(Class) :-
    member(Class, [ alnum, alpha, csym, csymf, ascii, white, cntrl, digit, space, lower, upper, punct,
                    graph, print, end_of_line, newline, period, quote, prolog_symbol, prolog_var_start,
                    prolog_atom_start, digit(_), xdigit(_), upper(_), lower(_), to_lower(_), paren(_)
                  ]).

goal(Goal) :-
    member(Goal,
           [ atom_length(123, _), atom_length("ab", _), atom_length(f(x), _), atom_codes(123, _),
             atom_codes(_, "12"), atom_chars(_, [97]), atom_concat(1, 2, _), atom_concat(_, 2, 12),
             atom_concat("a", b, _), atom_concat(f(x), a, _), sub_atom(123, 1, 1, _, _),
             upcase_atom('a b', _), downcase_atom("AB", _), string_upper(ab, _), string_lower('AB', _),
             atom_number('12', _), atom_number('-1.5', _), atom_number('+1', _), atom_number('0x1A', _),
             atom_number(' 1', _), atom_number(abc, _), atom_number('', _), atom_number(_, 1),
             atom_number(1, _), atom_number(_, _), atom_number('123456789012345678901234567890', _),
             number_codes(_, "12"), number_string(_, "12"), number_string(_, "a"), number_string(1, _),
             atom_string(_, "1"), atom_string(1, _), atom_string(a, a), atom_string([], _),
             string_to_atom("a", _), string_to_atom(_, a), string_chars(_, [a, b]), string_chars(ab, _),
             string_codes(12, _), string_codes(_, [104, 105]), string_length([a, b], _), string_length(f(x), _),
             text_to_string([], _), text_to_string(abc, _), string_code(1, a, _), string_code(0, a, _),
             string_code(2, a, _), string_code(-1, a, _), get_string_code(0, a, _),
             string_concat(a, 1, _), string_concat(_, _, ab), string_concat(_, b, "ab"), string_concat(a, b, ab),
             string_concat(_, b, _), sub_string("hello", _, 3, 0, _), sub_string("hello", _, _, _, l),
             sub_atom_icasechk('ABC', _, bc),
             atomic_list_concat([a, 1, "s", 2.5], _), atomic_list_concat([], _), atomic_list_concat([a, _], _),
             atomic_list_concat([a, b], ', ', _), atomic_list_concat(_, ', ', 'a, b, '),
             atomic_list_concat(_, ',', ''), atomic_list_concat([a, _], ',', 'a,1'),
             atomic_list_concat(_, '', abc), atomic_list_concat(_, ',', _), atomic_list_concat(a, _),
             atomic_list_concat([a, f(x)], _), atomics_to_string([a, 1], _),
             normalize_space(atom(_), "  a   b "), normalize_space(string(_), ''),
             char_type(_, digit(5)), char_type(_, xdigit(11)), char_type(_, white), code_type(_, digit(1)),
             char_type(_, to_lower('A')), char_type(_, to_upper(a)), char_type(a, to_lower(_)),
             char_type('A', to_upper(_)), char_type('A', to_lower(a)), char_type(_, upper(a)),
             char_type('A', upper(_)), code_type(a, lower(_)), char_type(97, alpha), char_type("a", alpha),
             char_type(ab, alpha), char_type(a, colour), code_type(-1, end_of_file), char_type(' ', _),
             sub_atom([], _, 1, _, _), sub_atom(a, _, _, _, []), sub_atom('[]', _, 1, _, _),
             atom_concat([], a, _), atom_concat(_, a, []), atom_concat(_, _, [])
           ]).

:- include('show.inc').
