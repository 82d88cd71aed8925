% Atoms, characters and numbers as text, as GNU Prolog has them.
% Reference: gprolog

main :-
    forall(goal(Goal), show(Goal)).

% Every mode of sub_atom/5.
goal(sub_atom(abab, Before, Length, After, Part)) :-
    member(Before, [_, 1, 4]),
    member(Length, [_, 2]),
    member(After, [_, 0, 1]),
    member(Part, [_, ab, '']).
goal(Goal) :-
    member(Goal,
           [ sub_atom(abc, X, X, _, _), sub_atom(abc, 4, _, _, _), sub_atom(_, _, _, _, _), sub_atom(123, _, _, _, _),
             sub_atom(abc, _, _, _, 1), sub_atom(abc, -1, _, _, _), sub_atom(abc, a, _, _, _),
             atom_concat(ab, cd, _), atom_concat(_, _, abc), atom_concat(X, X, abab),
             atom_concat(_, c, abc), atom_concat(a, _, abc), atom_concat(b, _, abc), atom_concat(a, b, abc),
             atom_concat(_, a, _), atom_concat(_, _, _), atom_concat(1, 2, _), atom_concat(_, _, f(x)),
             atom_concat(_, _, 12), atom_concat(a, b, 1),
             atom_length('', _), atom_length([], _), atom_length(123, _), atom_length(_, _),
             atom_length(a, -1), atom_length(a, b),
             atom_chars(abc, _), atom_chars(_, [a, b]), atom_chars(abc, [a|_]), atom_chars(abc, [_, _]),
             atom_chars(_, [a|_]), atom_chars(_, [a, _]), atom_chars(_, [97]), atom_chars(_, abc),
             atom_chars(123, _), atom_chars(_, ['[', ']']), atom_chars(_, []),
             atom_codes(abc, _), atom_codes(_, "12"), atom_codes(_, [a]), atom_codes(_, [-1]),
             atom_codes(a, [f(x)]), atom_codes(a, b), atom_codes(f(x), _),
             char_code(a, _), char_code(_, 97), char_code(_, _), char_code(ab, _), char_code(a, x),
             char_code(_, -1), lower_upper(a, _), lower_upper(_, 'B'), lower_upper('1', _),
             number_codes(_, " 12"), number_codes(_, "-0x1F"), number_codes(_, "0'a"), number_codes(_, "2.5e1"),
             number_codes(_, "1a"), number_codes(_, "1 "), number_codes(_, ""), number_codes(1, "01"),
             number_codes(-12, _), number_codes(12, [_, 0'2]), number_codes(a, _), number_codes(_, _),
             number_chars(2.5, _), number_chars(_, ['1'|_]), number_chars(_, ['1', 2]),
             number_atom(12, _), number_atom(_, '12'), number_atom(_, a), number_atom(_, 1),
             name(_, "12"), name(_, "1a"), name(_, "+1"), name(_, " 1"), name(1.5, _), name(abc, _),
             name(f(x), _), name(_, _), name('12', "12"),
             atom_property(abc, length(_)), atom_property(-, prefix_op), atom_property('A', needs_quotes),
             atom_property(a, needs_quotes), atom_property(a, colour), current_atom(abc), current_atom(1),
             new_atom(a, b), \+ ( new_atom(p, X), new_atom(p, Y), X == Y )
           ]).

:- include('show.inc').
