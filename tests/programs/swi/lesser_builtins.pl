% Reference: swipl
:- expects_dialect(swi).
:- include('../libraries/run_checks.inc').

:- dynamic(stored/1).
stored(a).
stored(b) :- true, stored(a).

check((M-E)^( member(F, [0.0, 1.0, -10.5, 1.0e-310]), float_parts(F, M, 2, E) )).
check((L-H)^( member(N, [3, 0.5]), bounded_number(L, H, N) )).
check(N^( member(N, [1, 2, 3]), bounded_number(1, 3, N) )).
check(X^( X = [0b1010 1010, 0o7 7] )).
check((N-B)^( nth_clause(stored(_), N, R), clause(stored(B), _, R) )).
check((H-N)^( clause(stored(b), _, R), nth_clause(H, N, R) )).
check(N^( nth_clause(stored(_), N, R), clause_property(R, fact) )).
check(P^( assertz(stored(c), R), clause_property(R, predicate(P)), erase(R), clause_property(R, erased) )).
check(G^( freeze(X, write(a)), when(nonvar(X), lists:append(_, _, _)), copy_term(X, _, G) )).
check(format(atom(_), '~@', [fail])).
check(H^( dcg_translate_rule((a --> b), _, (H :- _), _) )).
check(compile_predicates([show_answer/1])).
check(N^( member(A, [user_input, user_output, user_error]), stream_property(S, alias(A)), stream_property(S, file_no(N)) )).
