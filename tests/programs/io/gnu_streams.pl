% Reference: gprolog
% Files, their properties and errors, and reading terms and tokens.

main :-
    temporary_name('/tmp/ferrologXXXXXX', File),
    forall(member(Part, [text, positions, bytes, edinburgh, mirrors, errors]), call(Part, File)),
    delete_file(File),
    show(atom_concat(_, _, f(a))), terms, tokens, operators, flags.

show(Goal) :- catch((Goal -> Result = Goal ; Result = no), error(Error, _), Result = Error), report(Result).

% Streams and variables have no portable names.
report(Term) :- hide(Term, Shown), \+ \+ (numbervars(Shown, 0, _), writeq(Shown)), nl.

hide(Term, Term) :- \+ compound(Term), !.
hide('$stream'(_), stream) :- !.
hide('$stream_position'(_, _, _, _), position) :- !.
hide(syntax_error(_), syntax_error) :- !.
hide(Term, Shown) :- Term =.. [Name|Arguments], maplist(hide, Arguments, Hidden), Shown =.. [Name|Hidden].

fill(File, Text) :- open(File, write, S), write(S, Text), close(S).

text(File) :-
    fill(File, 'ab\n'),
    open(File, append, A), put_char(A, c), put_code(A, 0'd), close(A),
    open(File, read, S, [alias(in), eof_action(error)]),
    maplist(show, [ peek_char(in, _), get_char(in, _), get_code(in, _), unget_char(in, z), get_char(in, _),
                    get_char(in, _), line_count(in, _), get_char(in, x), line_position(in, _),
                    character_count(in, _), stream_line_column(in, _, _), at_end_of_stream(in),
                    stream_property(S, end_of_stream(_)), get_char(in, _), at_end_of_stream(in),
                    peek_code(in, _), get_char(in, _), stream_property(S, end_of_stream(_)), get_char(in, _),
                    stream_property(S, mode(_)), stream_property(S, alias(_)), stream_property(S, type(_)),
                    close(in), get_char(in, _), get_char(S, _)
                  ]).

positions(File) :-
    fill(File, 'one.\ntwo.\n  three.\n'),
    open(File, read, S, [reposition(true)]),
    read(S, _), stream_property(S, position(P)),
    maplist(show, [ read(S, _), read(S, _), last_read_start_line_column(_, _), read(S, _),
                    set_stream_position(S, P), read(S, _), set_stream_line_column(S, 3, 5), read(S, _),
                    set_stream_position(S, nowhere)
                  ]),
    close(S).

bytes(File) :-
    open(File, write, W, [type(binary)]),
    maplist(put_byte(W), [0, 195, 169, 255]),
    maplist(show, [put_byte(W, 256), put_char(W, a), write(W, a)]),
    close(W),
    open(File, read, S, [type(binary)]),
    maplist(show, [ get_byte(S, _), peek_byte(S, _), get_byte(S, _), unget_byte(S, 200), get_byte(S, _),
                    seek(S, eof, -1, _), get_byte(S, _), get_byte(S, _), seek(S, bof, 1, _),
                    seek(S, current, 1, _), get_byte(S, _), get_byte(S, a), get_char(S, _)
                  ]),
    close(S).

edinburgh(File) :-
    tell(File), put(0'a), tab(1+1), tell(user), write(shown), nl, tell(File), write('b;c'), telling(Name), told,
    ( Name == File -> write(same) ; write(Name) ), nl,
    append(File), write(d), told,
    see(File), get0(A), get(B), skip(0';), get0(C), get0(D), get0(E), seen, seeing(Source),
    report([A, B, C, D, E, Source]).

mirrors(File) :-
    open_output_atom_stream(Mirror),
    open(File, write, S, [mirror(Mirror)]),
    write(S, copied), remove_stream_mirror(S, Mirror), write(S, ' not'), close(S),
    open(File, read, In, [mirror(Mirror)]), get_char(In, _), close(In),
    show(close_output_atom_stream(Mirror, _)).

errors(File) :-
    forall(member(Goal, [ open(_, read, _), open(File, _, _), open(File, 1, _), open(File, eat, _),
                          open(File, read, s), open(f(x), read, _), open('/no/such/file', read, _),
                          open(File, read, _, [bad]), open(File, read, _, [_]), open(File, read, _, bad),
                          open(File, read, _, [alias(user_input)]), close(_), close(1), close(nothing),
                          close(user_input, [bad]), current_input(a), set_input(user_output),
                          set_output(user_input), flush_output(user_input), get_char(1), get_code(a),
                          get_code(-2), put_char(_), put_char(1), put_code(-1), put_byte(user_output, 1), nl(_),
                          stream_property(_, bad), stream_property(1, _), read_term(user_input, _, [bad])
                        ]),
           show(Goal)).

terms :-
    open_input_atom_stream('f(X, _, Y, X, _Z). bad bad. a(. next. "ab". 0''a.', S),
    maplist(show, [ read_term(S, _, [variables(_), variable_names(_)]), read(S, _),
                    read_term(S, _, [syntax_error(fail)]), read(S, _), read(S, _), read(S, _), read(S, _)
                  ]),
    close_input_atom_stream(S),
    show(read_term_from_atom('g(A, B, A).', _, [singletons(_)])),
    show(read_term_from_codes("1+2", _, [end_of_term(eof)])).

tokens :-
    open_input_atom_stream('a X 1 2.5 "s" ( =.. . word 12 3.5 x', S),
    forall(between(1, 8, _), show(read_token(S, _))),
    maplist(show, [read_atom(S, _), read_integer(S, _), read_number(S, _), read_integer(S, _), read_token(S, _)]),
    close_input_atom_stream(S).

operators :-
    maplist(show, [ op(200, xfy, [on, under]), current_op(_, _, on), op(0, xfy, on), current_op(_, _, on),
                    op(_, xfy, a), op(a, xfy, a), op(1201, xfy, a), op(200, yfy, a), op(200, xfy, 1),
                    op(200, xfy, [a|_]), op(200, xfy, [1]), op(200, xfy, ','), op(200, xf, +),
                    current_op(1201, _, _), current_op(_, yfy, _), current_op(_, _, 1),
                    current_op(_, _, dynamic), current_op(_, _, #=)
                  ]),
    char_conversion(x, y), set_prolog_flag(char_conversion, on),
    show(read_from_atom('ax(''x'').', _)), show(current_char_conversion(x, _)),
    set_prolog_flag(char_conversion, off).

flags :-
    maplist(show, [ current_prolog_flag(double_quotes, _), set_prolog_flag(double_quotes, chars),
                    read_from_atom('"ab".', _), set_prolog_flag(double_quotes, 1),
                    set_prolog_flag(bounded, true), set_prolog_flag(nothing, 1), current_prolog_flag(1, _),
                    current_prolog_flag(integer_rounding_function, _), current_prolog_flag(max_integer, _)
                  ]).
