% Differentiates formulas several times, simplifies by rewriting and evaluates modulo a prime.
% Stresses dispatch on functors, type tests, =../2 and rules that are tried in turn.

formula(N, (x + N) * (x ^ 2 + 3 * x) * (x ^ 3 - N)).
formula(N, sin(x * N) * exp(x ^ 2)).
formula(N, log(x ^ 2 + N) / (x + y)).
formula(N, cos(sin(x)) - N * x ^ 5 + y * x).

d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C), !.
d(U + V, X, DU + DV) :- d(U, X, DU), d(V, X, DV).
d(U - V, X, DU - DV) :- d(U, X, DU), d(V, X, DV).
d(-U, X, -DU) :- d(U, X, DU).
d(U * V, X, DU * V + U * DV) :- d(U, X, DU), d(V, X, DV).
d(U / V, X, (DU * V - U * DV) / V ^ 2) :- d(U, X, DU), d(V, X, DV).
d(U ^ N, X, N * U ^ M * DU) :- integer(N), M is N - 1, d(U, X, DU).
d(sin(U), X, cos(U) * DU) :- d(U, X, DU).
d(cos(U), X, -(sin(U) * DU)) :- d(U, X, DU).
d(exp(U), X, exp(U) * DU) :- d(U, X, DU).
d(log(U), X, DU / U) :- d(U, X, DU).

simplify(E, E) :- atomic(E), !.
simplify(E, Simple) :-
    E =.. [Operator|Arguments],
    simplify_all(Arguments, Simpler),
    E1 =.. [Operator|Simpler],
    (   rule(E1, E2) -> Simple = E2 ; Simple = E1 ).

simplify_all([], []).
simplify_all([E|Es], [S|Ss]) :- simplify(E, S), simplify_all(Es, Ss).

rule(A + B, C) :- number(A), number(B), C is A + B.
rule(A - B, C) :- number(A), number(B), C is A - B.
rule(A * B, C) :- number(A), number(B), C is A * B.
rule(0 + E, E).
rule(E + 0, E).
rule(E + E, 2 * E).
rule(E - 0, E).
rule(0 - E, -E).
rule(E - E, 0).
rule(0 * _, 0).
rule(_ * 0, 0).
rule(1 * E, E).
rule(E * 1, E).
rule(A * (B * E), C * E) :- number(A), number(B), C is A * B.
rule(E * A, A * E) :- number(A).
rule(E * E, E ^ 2).
rule(0 / _, 0).
rule(_ ^ 0, 1).
rule(E ^ 1, E).
rule((E ^ A) ^ B, E ^ C) :- C is A * B.
rule(-(-E), E).

derivative(0, E, E).
derivative(N, E, Result) :-
    N > 0,
    d(E, x, D),
    simplify(D, S),
    N1 is N - 1,
    derivative(N1, S, Result).

% A fingerprint: sums and products are exact modulo a prime, the rest only mix their arguments.
value(N, _, N) :- integer(N), !.
value(Name, Bindings, V) :- atom(Name), !, memberchk(Name = V, Bindings).
value(A + B, Bindings, V) :- !, value(A, Bindings, X), value(B, Bindings, Y), V is (X + Y) mod 65521.
value(A * B, Bindings, V) :- !, value(A, Bindings, X), value(B, Bindings, Y), V is (X * Y) mod 65521.
value(E, Bindings, V) :-
    functor(E, _, Arity),
    arg(1, E, First),
    arg(Arity, E, Last),
    value(First, Bindings, X),
    value(Last, Bindings, Y),
    V is (3 * X + 5 * Y + Arity) mod 65521.

main :-
    findall(V,
            ( between(1, 160, N),
              formula(N, Formula),
              derivative(5, Formula, Result),
              value(Result, [x = 7, y = 11], V)
            ),
            Values),
    length(Values, Count),
    sum_list(Values, Sum),
    format('~d derivatives, checksum ~d~n', [Count, Sum]).
