% Reference: swipl
% Writing, formatting and reading text as SWI-Prolog programs do.

:- expects_dialect(swi).
:- dynamic stock/2.

main :-
    forall(sample(T), (writeq(T), write('   '), write(T), write('   '), write_canonical(T), nl)),
    forall(formats(Format, Arguments), (catch(format(Format, Arguments), error(E, _), writeq(E)), nl)),
    forall(layout(Clause), portray_clause(Clause)),
    listing(stock/2), sinks, reading, old_style.

stock(tea, "loose").
stock('Big Top', [1, 2]).

portray(secret(_)) :- write('***').

sample(T) :-
    member(T, [ 'don''t', "a\"b\n", '\e', [], '[]', -(1), -(-(1)), -(1^2), 1 - -1, -(a), (a+b) mod c,
                a mod (b+c), f(a) mod [b], (a:-b,c;d->e), [a-1|b], {a,b}, (dynamic a), (a=>b), 1.0e15, 1.0e-7,
                1_000_000, 16'ff, 0'a, `ab`, é, 'É', '$VAR'(3)
              ]).

formats("~w~t~10|~w~t~8+~w", [a, b, c]).
formats("~t~w~10|~t~2f~8+", [right, 3.14159]).
formats("~t~w~t~11|.", [mid]).
formats("~`-t~30|", []).
formats("~w~`.t~w~20|", [a, b]).
formats("toolong~3|x~4+y", []).
formats("a~nb~t~4|c~t~*|d", [8]).
formats("~ta~t~tb~10|.", []).
formats("~D ~2d ~I ~8r ~a ~a ~s", [1234567, 5, 1000000, 64, 1, "text", "more"]).
formats("~2f ~0f ~e ~20f", [12345678901234567890123, 0.6, 2, 0.1]).
formats("~p ~p ~q", [f(secret(1)), 'A b', secret(2)]).
formats("[~@]", [forall(member(X, [1, 2]), write(X))]).
formats("~W", [f('A', [1, 2]), [quoted(true), spacing(next_argument)]]).
formats("alone ~w", one).
formats("~w", []).
formats("a", [b]).

layout(fact('A', _, X, X, "a", [1|_], a+b)).
layout((h(X, Y) :- X = Y+1, (a, b -> c ; d *-> e ; \+ f), \+ (g, h), (s -> t))).
layout((a --> b, c)).

sinks :-
    with_output_to(string(S), (write(a), with_output_to(atom(A), write(inner)), writeq(A-'B'))),
    ( with_output_to(atom(_), (write(lost), fail)) -> true ; write(failed) ),
    catch(with_output_to(atom(_), (write(lost), throw(ball))), Ball, true),
    format(codes(Codes, [tail]), "~w", [1]), format(chars(Chars), "~a", [xy]),
    term_to_atom(f('A', "s", 1+2), Atom), term_to_atom(Read, 'p(X, Y, X)'), term_string(Parsed, "1 + 2"),
    atom_to_term('foo(A, B)', Term, Bindings),
    write_canonical([S, Ball, Codes, Chars, Atom, Read, Parsed, Term, Bindings]), nl,
    format_to_codes("~w", [a], Formatted), write_to_codes(b, Written), writeq(Formatted-Written), nl,
    write_term([1, 2, 3, 4], [max_depth(3), fullstop(true), nl(true)]),
    Cycle = f(Cycle), writeq(Cycle), nl.

reading :-
    open_string("one\r\ntwo\n a, b ,c\nabcdef", In),
    read_line_to_string(In, One), read_line_to_codes(In, Two), line_count(In, Line),
    read_string(In, ",", " ", End, A), read_string(In, "\n", "", _, Rest),
    read_string(In, 2, Pair), read_string(In, Length, All), read_line_to_string(In, Last),
    close(In),
    writeq([One, Two, Line, End, A, Rest, Pair, Length, All, Last]), nl,
    catch(term_to_atom(_, 'a b'), error(syntax_error(_), _), writeln(refused)),
    create_prolog_flag(level, 1, []), create_prolog_flag(level, 2, [keep(true)]),
    current_prolog_flag(level, Level), writeln(Level),
    ( current_prolog_flag(no_such_flag, _) -> true ; writeln(none) ).

old_style :-
    writef("%w and %w\\n", [a, 'B']), writef('%5l|%5r|%5c|\n', [a, b, c]), writef('%s%n 50%\n', [`ab`, 0'c]),
    tab(2), put_char(x), nl(user_output).
