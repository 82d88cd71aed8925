% Long and cyclic text. Each loop would take minutes if a step cost as much as the whole atom.

main :-
    findall(Code, ( between(1, 200000, N), Code is 0'a + N mod 26 ), Codes),
    atom_codes(Atom, Codes),
    aggregate_all(count, sub_atom(Atom, _, _, _, abc), Found),
    aggregate_all(count, ( between(0, 49999, Index), sub_atom(Atom, Index, 1, _, z) ), Indexed),
    write(Found-Indexed), nl,
    append("ab", Cycle, Cycle),
    catch(atom_codes(_, Cycle), error(type_error(Type, _), _), (write(Type), nl)).
