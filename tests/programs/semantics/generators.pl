% Built-ins with several answers give the same ones in a loop as on backtracking.

parts(Atom, Parts) :- findall(B-L-A-Part, sub_atom(Atom, B, L, A, Part), Parts).
places(Atom, Part, Places) :- findall(B, sub_atom(Atom, B, _, _, Part), Places).
middles(Atom, Parts) :- findall(Part, sub_atom(Atom, N, _, N, Part), Parts).
lacks(Atom, Part) :- \+ sub_atom(Atom, _, _, _, Part).
first_after(Atom, Least, B-Letter) :- sub_atom(Atom, B, 1, _, Letter), Letter @> Least, !.
letter(Atom, B, Letter) :- sub_atom(Atom, B, 1, _, Letter).
letters(Atom, B, Letters) :- findall(Letter, letter(Atom, B, Letter), Letters).
twice(Atom, Pairs) :-
    findall(B-C, ( sub_atom(Atom, B, 1, _, X), sub_atom(Atom, C, _, _, X), B < C ), Pairs).

splits(Atom, Splits) :- findall(Left+Right, atom_concat(Left, Right, Atom), Splits).
half(Atom, Half) :- ( atom_concat(X, X, Atom) -> Half = X ; Half = none ).
cuts(Text, Lengths) :-
    findall(N, ( string_concat(Left, _, Text), string_length(Left, N) ), Lengths).

range(Low, High, Numbers) :- findall(N, between(Low, High, N), Numbers).
first_above(Low, Least, N) :- between(Low, inf, N), N > Least, !.
within(Low, High, N) :- between(Low, High, N).
at_once(X, Y) :- repeat, Y is X + 1, !.
arities(Name, Arities) :-
    findall(N, ( current_arithmetic_function(Head), functor(Head, Name, N) ), Arities).
divided(Atom, Quotients) :- findall(Q, ( sub_atom(Atom, _, 1, A, _), Q is 6 // A ), Quotients).

% Whether each answer was known to be the last.
ends(Goal, Ends) :- findall(End, call_det(Goal, End), Ends).

show(Result) :- writeq(Result), nl.

% The goals are called directly, so that the optimiser sees their modes.
check(parts) :- parts(ab, R), !, show(R).
check(parts_of_nothing) :- parts('', R), !, show(R).
check(places) :- places(abcabca, a, R), !, show(R).
check(places_of_wide_letters) :- places('éaéé', 'é', R), !, show(R).
check(shared_argument) :- middles(abcd, R), !, show(R).
check(lacks) :- lacks(abc, ac), !, show(yes).
check(has) :- lacks(abc, bc), !, show(yes).
check(first) :- first_after(abcd, b, R), !, show(R).
check(no_first) :- first_after(abcd, z, R), !, show(R).
check(placed) :- letters(abc, 1, R), !, show(R).
check(unplaced) :- letters(abc, _, R), !, show(R).
check(nested) :- twice(abab, R), !, show(R).
check(splits) :- splits('aéb', R), !, show(R).
check(half) :- half(abab, R), !, show(R).
check(no_half) :- half(aba, R), !, show(R).
check(cuts) :- cuts(abc, R), !, show(R).
check(over_the_edge) :- range(1152921504606846974, 1152921504606846977, R), !, show(R).
check(under_the_edge) :- range(-1152921504606846978, -1152921504606846975, R), !, show(R).
check(empty) :- range(18446744073709551616, 3, R), !, show(R).
check(endless) :- first_above(1152921504606846974, 1152921504606846976, R), !, show(R).
check(huge_member) :- within(1, inf, 18446744073709551616), !, show(yes).
check(repeat) :- at_once(1, R), !, show(R).
check(functions) :- arities(atan, R), !, show(R).
check(unbound_whole) :- parts(_, _), !, show(no).
check(wrong_whole) :- splits(f(x), _), !, show(no).
check(wrong_bound) :- range(1, a, _), !, show(no).
check(error_after_answers) :- divided(abc, _), !, show(no).
check(ends_of_range) :- ends(between(1, 3, _), R), !, show(R).
check(ends_of_big_range) :-
    ends(between(18446744073709551616, 18446744073709551617, _), R), !, show(R).
check(ends_of_letters) :- ends(letter(abc, _, _), R), !, show(R).
check(ends_of_splits) :- ends(atom_concat(_, _, ab), R), !, show(R).
check(ends_of_list) :- ends(current_op(_, xfx, is), R), !, show(R).

main :-
    member(Name,
           [ parts, parts_of_nothing, places, places_of_wide_letters, shared_argument, lacks, has,
             first, no_first, placed, unplaced, nested, splits, half, no_half, cuts, over_the_edge,
             under_the_edge, empty, endless, huge_member, repeat, functions, unbound_whole,
             wrong_whole, wrong_bound, error_after_answers, ends_of_range, ends_of_big_range,
             ends_of_letters, ends_of_splits, ends_of_list ]),
    write(Name), write(': '),
    catch(( check(Name) -> true ; show(failed) ), error(Formal, Place), show(Formal-Place)),
    fail.
main.
