% Reference: swipl
% Characters are found by number in long texts whose characters take one to four bytes.

:- expects_dialect(swi).

sample(Length, Codes) :-
    member(Alphabet, [`ab`, [0'a, 0xE9], [0x20AC, 0'b, 0x1F600], [0x1F600]]),
    member(Length, [0, 1, 15, 16, 17, 63, 64, 65, 128, 257, 700]),
    length(Alphabet, Letters),
    findall(Code, ( between(1, Length, N), I is N * N // 3 mod Letters, nth0(I, Alphabet, Code) ), Codes).

holds(Length, Codes) :-
    string_codes(String, Codes),
    atom_codes(Atom, Codes),
    findall(String, true, [Copy]),
    string_length(Copy, Length),
    atom_length(Atom, Length),
    forall(nth1(N, Codes, Code),
           ( string_code(N, Copy, Code),
             Before is N - 1,
             sub_atom(Atom, Before, 1, After, Char), char_code(Char, Code), After =:= Length - N )),
    forall(( append(Front, Back, Codes), length(Front, Before) ),
           ( sub_string(String, Before, _, 0, Part), string_codes(Part, Back),
             sub_atom(Atom, 0, Before, _, Start), atom_codes(Start, Front) )),
    Beyond is Length + 1,
    \+ string_code(Beyond, String, _).

main :-
    aggregate_all(count, sample(_, _), Samples),
    aggregate_all(count, ( sample(Length, Codes), holds(Length, Codes) ), Right),
    print(Right/Samples), nl,
    format("~a|~t~d~6||~w~t~12||~`*t~2f~20||~s~n", ['é€', 42, f(x), 3.14159, `ok`]),
    format("~t~a~t~9|~D ~e ~q ~c~c~*c~n", [mid, 1234567, 1.5, 'A b', 104, 105, 3, 0'!]),
    format("~2d ~0f ~8|~8r ~16R~i~n", [-5, 2.6, 64, 255, skipped]),
    tmp_file(positions, File),
    findall(Code, ( sample(700, Codes), member(Code, [0'\n|Codes]) ), Text),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]),
                       forall(between(1, 9, _), format(Out, "~s", [Text])),
                       close(Out)),
    read_file_to_string(File, Whole, [encoding(utf8)]),
    string_length(Whole, Size),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       ( get_char(In, _), peek_char(In, _),
                         with_output_to(string(Rest), ( current_output(To), copy_stream_data(In, To) )),
                         line_count(In, Lines), character_count(In, Characters) ),
                       close(In)),
    delete_file(File),
    (   string_concat("\n", Rest, Whole) -> print(Size-Lines-Characters) ; print(differs) ), nl.
