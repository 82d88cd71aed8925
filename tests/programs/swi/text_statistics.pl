% Reference: swipl
% Word counts, ciphers and a CSV report: strings, atoms and characters in every direction.
:- expects_dialect(swi).

text("It was the best of times, it was the worst of times; it was the age of wisdom,
      it was the age of foolishness. Café naïveté: Noon, level, STATS!").

words(Words) :-
    text(T), string_lower(T, L), split_string(L, " \n", " \n,.;:!", Ws), subtract(Ws, [""], Words).

palindrome(W) :- string_chars(W, Cs), reverse(Cs, Cs).

rot(N, C0, C) :-
    (   char_type(C0, upper(_)) -> Base = 0'A ; char_type(C0, lower) -> Base = 0'a ), !,
    char_code(C0, X), Y is (X - Base + N) mod 26 + Base, char_code(C, Y).
rot(_, C, C).

capitalise(Word, Title) :-
    sub_atom(Word, 0, 1, _, First), sub_atom(Word, 1, _, 0, Rest),
    upcase_atom(First, Upper), atom_concat(Upper, Rest, Title).

replace(Text, Old, New, Out) :- atomic_list_concat(Parts, Old, Text), atomic_list_concat(Parts, New, Out).

wrap([], _, Line, [Line]).
wrap([W|Ws], Width, Line, Lines) :-
    atomics_to_string([Line, " ", W], Longer),
    (   string_length(Longer, N), N =< Width
    ->  wrap(Ws, Width, Longer, Lines)
    ;   Lines = [Line|More], wrap(Ws, Width, W, More)
    ).

row(Line, item(Name, Count, Price)) :-
    split_string(Line, ",", " ", [N, C, P]),
    atom_string(Name, N), number_string(Count, C), term_string(Price, P).

show(G) :- ( catch(G, error(E, _), (print(E), nl, fail)) -> print(G), nl ; writeln(no) ).

main :-
    words(Words), msort(Words, Sorted), clumped(Sorted, Counts),
    transpose_pairs(Counts, ByCount), sort(1, @>=, ByCount, Top),
    forall(limit(4, member(N-W, Top)), format("~w~t~8|~t~d~3+ ~*c~n", [W, N, N, 0x2588])),
    include(palindrome, Words, Ps), print(Ps), nl,
    list_to_set(Words, Distinct), map_list_to_pairs(string_length, Distinct, Keyed),
    keysort(Keyed, ByLength), group_pairs_by_key(ByLength, Groups), last(Groups, Longest), print(Longest), nl,
    atom_chars('Hello, World', Cs), maplist(rot(13), Cs, Rs), string_chars(Secret, Rs), writeln(Secret),
    maplist(capitalise, [élan, vital], Ts), atomic_list_concat(Ts, ' ', Title), writeq(Title), nl,
    replace("a-b-c", -, ' + ', Sum), writeq(Sum), nl,
    Words = [First|Rest], wrap(Rest, 36, First, Lines), forall(member(L, Lines), format("|~t~w~t~39||~n", [L])),
    maplist(row, ["bolt, 1200, 0.035", "gear box,3,149.5", "nut , 45000 , 1.0e-2"], Items),
    with_output_to(string(Report),
                   forall(member(item(A, B, C), Items),
                          format("~w~`.t~12|~t~D~8+~t~2f~10+~n", [A, B, B * C]))),
    write(Report),
    findall(B, sub_atom(banana, B, _, _, an), Places), print(Places), nl,
    maplist(show,
            [ string_code(1, "abc", _), sub_string("hello world", 6, _, 0, _), string_upper("éte", _),
              atom_number('12abc', _), atom_number('0x1A', _), number_string(_, " 42 "), atom_length(1234, _),
              atom_to_term('p(1, "s", [a|b])', _, []), term_to_atom(f('A', 1 - 2, "s", [x]), _),
              string_concat(_, "lo", "hello"), text_to_string([a, b], _),
              char_type(_, to_lower(a)), atom_chars(_, ['4', '2']), name(_, `42`), concat_atom([a, 1, "s"], _),
              sumlist([1, 2.5], _), atom_string(42, _), split_string("/a//b", "/", "", _),
              split_string("  pad  ", "", " ", _), formatted(_), string_to_atom("x y", _),
              sub_atom_icasechk('HeLLo', _, ell), number_codes(_, `3x`), atomic_list_concat([a, _], _),
              last([], _), sort(0, @>, ["b", a, 2, 1.5, f(x), "b"], _), char_code(_, 955) ]).

formatted(S) :- format(string(S), "~a~20|~s ~i~c~~", [left, `codes`, skipped, 65]).
