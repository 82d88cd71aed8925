% Reference: swipl
% Context modules, qualifiers, and modules that are made while the program runs.
:- expects_dialect(swi).
:- use_module(parts/contexts).

contexts:hook(from_user).

check(transparent, M) :- whose(M).
check(transparent_twice, M) :- relay(M).
check(transparent_inside, M) :- contexts:own(M).
check(transparent_qualified, M) :- contexts:relay(M).
check(context_given, M) :- @(relay(M), elsewhere).
check(qualified_once, G) :- forwarded(true, G).
check(innermost_qualifier, G) :- forwarded(a:b:true, G).
check(multifile, Hs) :- findall(H, hook(H), Hs).
check(made_at_run_time, X) :- atom_concat(scr, atch, M), assertz(M:fact(1)), M:fact(X).
check(apart_from_user, E) :- G = fact(_), catch(G, error(E, _), true).
check(imported_at_run_time, X) :- contexts:export(secret/1), scratch:import(contexts:secret/1), G = secret(X), scratch:G.
check(imported_from, M) :- predicate_property(scratch:secret(_), imported_from(M)).
check(stripped, M-G) :- strip_module(a:b:c, M, G).
check(inference_limit, R) :- call_with_inference_limit(forever, 1000, R).

forever :- forever.

main :- forall(clause_name(Name), (check(Name, Result) -> print(Name-Result), nl ; print(Name-no), nl)).

clause_name(Name) :- clause(check(Name, _), _).
