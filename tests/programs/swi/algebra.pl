% Reference: swipl
% Symbolic differentiation, simplification and numerical methods.
:- expects_dialect(swi).

d(X, X, 1) :- !.
d(C, _, 0) :- atomic(C), !.
d(U + V, X, A + B) :- d(U, X, A), d(V, X, B).
d(U - V, X, A - B) :- d(U, X, A), d(V, X, B).
d(U * V, X, A * V + U * B) :- d(U, X, A), d(V, X, B).
d(U / V, X, (A * V - U * B) / V ^ 2) :- d(U, X, A), d(V, X, B).
d(U ^ N, X, N * U ^ M * A) :- integer(N), M is N - 1, d(U, X, A).
d(sin(U), X, cos(U) * A) :- d(U, X, A).
d(cos(U), X, -(sin(U)) * A) :- d(U, X, A).
d(exp(U), X, exp(U) * A) :- d(U, X, A).

simplify(E, S) :- compound(E), !, mapargs(simplify, E, E1), ( rule(E1, E2) -> simplify(E2, S) ; S = E1 ).
simplify(E, E).

rule(0 + X, X).  rule(X + 0, X).  rule(X - 0, X).  rule(0 - X, -X).
rule(0 * _, 0).  rule(_ * 0, 0).  rule(1 * X, X).  rule(X * 1, X).  rule(X ^ 1, X).
rule(A * (B * X), C * X) :- number(A), number(B), C is A * B.
rule(E, V) :- E =.. [_, A, B], maplist(integer, [A, B]), V is E, integer(V).

at(E, X, V) :- mapsubterms([x, X]>>true, E, Ground), V is Ground.

newton(F, X0, X) :-
    d(F, x, D), at(F / D, X0, Step), X1 is X0 - Step,
    ( abs(Step) < 1e-12 -> X = X1 ; newton(F, X1, X) ).

dot(Xs, Ys, D) :- foldl([X, Y, A, B]>>(B is A + X * Y), Xs, Ys, 0, D).
columns([[]|_], []) :- !.
columns(M, [C|Cs]) :- maplist([[H|T], H, T]>>true, M, C, Ts), columns(Ts, Cs).
times(A, B, C) :- columns(B, Cs), maplist([R, Out]>>maplist(dot(R), Cs, Out), A, C).

sieve(N, Primes) :-
    functor(Flags, flags, N), nth_integer_root_and_remainder(2, N, Root, _),
    forall(( between(2, Root, I), arg(I, Flags, F), var(F), Top is N // I, between(I, Top, K), J is I * K ),
           nb_setarg(J, Flags, composite)),
    findall(P, ( arg(P, Flags, F), P > 1, var(F) ), Primes).

main :-
    forall(member(E, [x ^ 3 - 2 * x + 1, sin(x ^ 2) * x, 1 / cos(x), exp(-1 * x) - a]),
           ( d(E, x, D), simplify(D, S), format("~p  ==>  ~p~n", [E, S]) )),
    newton(x ^ 2 - 2, 1, R), newton(cos(x) - x, 1, C), format("~15f ~4e ~g ~w~n", [R, C, C, R]),
    times([[1, 2], [3, 4]], [[0.5, 1], [1, 0]], M), print(M), nl,
    sieve(200, Ps), length(Ps, N), last(Ps, Last), sum_list(Ps, Sum), Mean is Sum / N,
    format("~d primes up to ~d, mean ~3f~n", [N, Last, Mean]),
    forall(member(E, [ 7 / 2, 6 / 2, -7 // 2, -7 div 2, -7 rem 2, 2 ** -1, 2 ** 0.5, 2 ^ 70, 10 ** 15 * 1.0,
                       truncate(1.0e20), round(-2.5), integer(2.5), sign(-3.0), atan2(1, 2),
                       max(1, 1.0), min(2, 3.0), e, epsilon, foo, popcount(255), powm(7, 560, 561),
                       \ 5, 1 / 0, sqrt(-1), "a" + 0, [0'b] + 0 ]),
           ( catch(V is E, error(V, _), true), print(E = V), nl )),
    T = f(X, Y, g(X, _)), term_variables(T, Vs), length(Vs, Count), copy_term(T, Copy),
    ( T =@= Copy, T \== Copy, \+ unify_with_occurs_check(Y, s(Y)) -> writeln(Count) ; true ),
    write_term([1, 2, 3, 4, 5, 6, 7, f(g(h(i)))], [max_depth(5)]), nl,
    print(- (1) - (-1) - -a + (- (-(1))) * 1 - (2 - 3) + f(:-, (a, b), [x|y], {z})), nl.
