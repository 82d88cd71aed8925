% Reference: gprolog
% The term writer, format/2 and portray_clause/1.

main :-
    op(700, xfx, ===), op(200, xfy, and), op(9, fy, very), op(200, yf, squared),
    forall(sample(T), (writeq(T), write('   '), print(T), write('   '), write_canonical(T), nl)),
    forall(options(T, Options), (attempt(write_term(T, Options)), nl)),
    forall(formats(Format, Arguments), (attempt(format(Format, Arguments)), nl)),
    forall(layout(Clause), portray_clause(Clause)),
    display(1+'A'), nl,
    print([a, secret(1), f(secret(2))]), nl,
    write_term(g(secret(3), 'A'), [portrayed(true), quoted(true)]), nl,
    writeq_to_atom(Atom, f('A', "b")), writeq(Atom), nl,
    format_to_codes(Codes, "~a~d", [x, 1]), writeq(Codes), nl,
    write_to_chars(Chars, 1+a), writeq(Chars), nl.

portray(secret(_)) :- get_print_stream(Stream), write(Stream, '***').

attempt(Goal) :- catch(Goal, error(Error, _), writeq(Error)).

sample(T) :-
    member(T, [ 'don''t', '\t\x1\', '', [], {}, ';', ',', '|', 'a b', '/*', 1.0e100, -0.5, 1.0e15,
                -(1), -(-(1)), -(-1), 1 - -1, -(1)^2, -(1^2), -(a^2), -(a*b), -(-a), -(-), \+ (a,b),
                2-(3-4), (2-3)-4, 2** -1, a= \b, (a,b)=c, (a+b) mod c, f(a) mod [b], a-(-),
                (a:-b,c;d->e), f(:-, (a,b), (a:-b)), [-, (a,b)|c], {a,b}, {}(a,b), -{a}, -[1],
                a-table, dynamic(a), '$VAR'(27), '$VAR'(x), "ab",
                ===(a,b), and(and(a,b),c), very(very(a)), squared(1+2), squared(squared(a))
              ]).

options([1,2,3,4,5,6], [max_depth(3)]).
options(f(g(h(i(j))), [a,b,c]), [max_depth(3)]).
options(f((a,b), 1+2, [a|b]), [space_args(true)]).
options((a:-b), [priority(999)]).
options(f(X,Y,X), [variable_names(['A'=X, 'B'=Y, 'C'=X])]).
options('$VAR'(1)+'$VARNAME'('Foo'), [numbervars(true), namevars(true)]).
options([1+2], [ignore_ops(true)]).
options(a, [quoted(maybe)]).
options(a, [colour]).
options(a, [_]).
options(a, [quoted(true)|_]).
options(a, wrong).

formats("~w ~q ~k ~a~i~~", ['A'+b, 'A'+b, 'A'+b, 'A', ignored]).
formats("~d ~2d ~2d ~D ~2D", [1+2, 314, 5, 1234567, -1234567]).
formats("~f ~2f ~0f ~e ~3E ~g ~3g", [1.5, 1, 2.5, 1234.5, 0.001, 1.0e20, 3.14159]).
formats("~r ~16r ~16R ~2r", [8, 255, 255, 5]).
formats("~c~3c~*c ~s ~2s ~5a|", [97, 98, 2, 99, "de", "fgh", i]).
formats("a~N~Nb~2nc", []).
formats("<~?>", ['~w-~w', 1, 2]).
formats("a~w", []).
formats("~d", [1.0]).
formats("~a", [f(x)]).
formats("~y", [a]).
formats(_, []).

layout(fact('A', _, X, X, "a", [1|_])).
layout((h(X, Y) :- X = Y + 1, (a, b -> c ; d -> e ; \+ f), \+ (g, h), (x ; y), (s -> t))).
layout((a :- true)).
layout((a --> b, {c})).
layout((:- initialization(main))).
