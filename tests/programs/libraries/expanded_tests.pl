% The clauses of a unit of tests are expanded as any others are.
:- expects_dialect(swi).

term_expansion(doubles(N, Twice), (test(doubles, true(X =:= Twice)) :- X is 2 * N)).

:- begin_tests(expanded).

doubles(2, 4).

:- use_module(library(arithmetic)).
:- arithmetic_function(ten/0).

ten(10).

test(function, X == 11) :- X is ten + 1.

sign(0, Sign) => Sign = zero.
sign(_, Sign) => Sign = other.

test(matching, Sign == other) :- sign(_, Sign).
test(dots, Age == 3) :- Dict = _{age: 3}, Age = Dict.age.
test(finite, [sto(finite_trees), fail]) :- X = f(X).

:- end_tests(expanded).

main :-
    ( run_tests(expanded:doubles), run_tests -> writeln(passed) ; writeln(failed) ).
