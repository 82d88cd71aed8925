% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(occurs)).
:- use_module(library(terms)).
:- include('run_checks.inc').

rename(a, z).
add_number(X, Before, After) :- number(X), After is Before + X.

check(sub_term(_, f(a, g(b)))).
check(sub_var(X, f(g(X)))).
check(contains_term(g(_), f(g(1), g(2)))).
check(contains_var(_, f(_))).
check(free_of_term(h(_), f(g(1)))).
check(free_of_var(X, f(X))).
check(occurrences_of_term(g(_), f(g(1), g(g(2))), _)).
check(occurrences_of_var(X, f(X, _, g(X)), _)).
check(variant(f(X, Y), f(Y, X))).
check(variant(f(X, X), f(_, _))).
check(subsumes(f(_), f(a))).
check(subsumes_chk(f(a), f(_))).
check(same_functor(f(a, b), _)).
check(same_functor(_, g(1), _, _)).
check(mapargs(succ, f(1, 2), _)).
check(mapsubterms(rename, f(a, [a,g(a)], b), _)).
check(foldsubterms(add_number, f(1, g(2, x), [3]), 0, _)).
