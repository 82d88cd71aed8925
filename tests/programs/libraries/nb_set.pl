% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(nb_set)).
:- include('run_checks.inc').

check((N-L)^(empty_nb_set(S), forall(member(X, [c,a,c,b]), add_nb_set(X, S)), size_nb_set(S, N), nb_set_to_list(S, L))).
check((A-B)^(empty_nb_set(S), add_nb_set(f(_), S, A), add_nb_set(f(_), S, B))).
check(X^(empty_nb_set(S), add_nb_set(2, S), add_nb_set(1, S), gen_nb_set(S, X))).
