% Reference: swipl
% An interpreter for a small language: lexer, parser, environments, closures and exceptions.
:- expects_dialect(swi).
:- use_module(library(assoc)).

tokens(Ts) --> [C], { code_type(C, space) }, !, tokens(Ts).
tokens([T|Ts]) --> token(T), !, tokens(Ts).
tokens([]) --> [].

token(num(N)) --> span(digit, [D|Ds]), { number_codes(N, [D|Ds]) }.
token(T) --> span(csym, [C|Cs]), { atom_codes(A, [C|Cs]), ( keyword(A) -> T = A ; T = id(A) ) }.
token(str(S)) --> "\"", upto_quote(Cs), { string_codes(S, Cs) }.
token(Op) --> { member(Op, [==, =>, =, <, +, -, *, /, ^, '(', ')']), name(Op, Cs) }, Cs.

span(Type, [C|Cs]) --> [C], { code_type(C, Type) }, !, span(Type, Cs).
span(_, []) --> [].
upto_quote([]) --> `"`, !.
upto_quote([C|Cs]) --> [C], upto_quote(Cs).
keyword(K) :- memberchk(K, [let, in, fn, if, then, else]).

expr(let(X, V, B)) --> [let, id(X), =], !, expr(V), [in], expr(B).
expr(fn(X, B)) --> [fn, id(X), =>], !, expr(B).
expr(if(C, T, E)) --> [if], !, expr(C), [then], expr(T), [else], expr(E).
expr(E) --> level([[==, <], [+, -], [*, /], [^]], E).

level([], E) --> primary(F), applications(F, E).
level([Ops|Tighter], E) --> level(Tighter, L), chain(Ops, Tighter, L, E).
chain(Ops, Tighter, L, E) --> [Op], { memberchk(Op, Ops) }, !, level(Tighter, R), chain(Ops, Tighter, op(Op, L, R), E).
chain(_, _, E, E) --> [].
applications(F, E) --> primary(A), !, applications(app(F, A), E).
applications(E, E) --> [].
primary(T) --> [T], { compound(T) }.
primary(E) --> ['('], expr(E), [')'].

eval(num(N), _, V) => V = N.
eval(str(S), _, V) => V = S.
eval(id(X), Env, V), get_assoc(X, Env, Found) => V = Found.
eval(id(X), _, _) => existence_error(variable, X).
eval(fn(X, B), Env, V) => V = closure('', X, B, Env).
eval(let(F, fn(X, B), In), Env, V) => put_assoc(F, Env, closure(F, X, B, Env), E), eval(In, E, V).
eval(let(X, Def, In), Env, V) => eval(Def, Env, D), put_assoc(X, Env, D, E), eval(In, E, V).
eval(if(C, T, E), Env, V) => eval(C, Env, B), must_be(boolean, B), ( B -> eval(T, Env, V) ; eval(E, Env, V) ).
eval(op(Op, L, R), Env, V) => eval(L, Env, A), eval(R, Env, B), operate(Op, A, B, V).
eval(app(F, A), Env, V) =>
    eval(F, Env, Closure), eval(A, Env, Arg),
    nb_getval(calls, N), succ(N, N1), nb_setval(calls, N1),
    (   Closure = closure(Self, X, Body, Home)
    ->  put_assoc(Self, Home, Closure, E1), put_assoc(X, E1, Arg, E2), eval(Body, E2, V)
    ;   throw(not_a_function(Closure))
    ).

operate(+, A, B, V) :- ( string(A) ; string(B) ), !, string_concat(A, B, V).
operate(Op, A, B, V) :- memberchk(Op, [==, <]), !, ( call(Op, A, B) -> V = true ; V = false ).
operate(Op, A, B, V) :- E =.. [Op, A, B], V is E.

run(Source) :-
    nb_setval(calls, 0),
    catch(( string_codes(Source, Codes),
            ( phrase(tokens(Ts), Codes), phrase(expr(Tree), Ts) -> true ; syntax_error(cannot_parse) ),
            empty_assoc(Env), eval(Tree, Env, Value), Result = ok(Value) ),
          Ball,
          ( Ball = error(Formal, _) -> Result = error(Formal) ; Result = Ball )),
    nb_getval(calls, Calls),
    ( sub_string(Source, 0, 28, _, Short) -> true ; Short = Source ),
    format("~w~t~30|~t~d~6+  ~q~n", [Short, Calls, Result]).

main :-
    maplist(run,
            [ "1 + 2 * 3", "7 / 2", "8 / 2", "2 ^ 100", "\"n = \" + 6 * 7", "1 / 0", "y + 1", "3 4", "let 1",
              "if 1 then 2 else 3",
              "let fact = fn n => if n == 0 then 1 else n * fact (n - 1) in fact 25",
              "let fib = fn n => if n < 2 then n else fib (n - 1) + fib (n - 2) in fib 12",
              "let twice = fn f => fn x => f (f x) in twice twice (fn s => s + \"!\") \"hi\"" ]),
    catch(eval(nonsense, t, _), error(existence_error(Kind, _), _), writeln(Kind)).
