% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(hashtable)).
:- include('run_checks.inc').

check(P^(ht_new(H), ht_put(H, a, 1), ht_put(H, a, 2), (ht_put(H, b, 1), fail ; true), ht_pairs(H, P))).
check([N,V]^(ht_new(H), numlist(1, 200, L), maplist(ht_put(H), L, L), ht_size(H, N), ht_get(H, 77, V))).
check([V,K]^(ht_pairs(H, [a-1,b-2]), ht_del(H, a, V), ht_keys(H, K))).
check([O,P]^(ht_pairs(H, [a-1]), ht_update(H, a, O, 5), ht_put(H, b, 1, 0, 0), ht_pairs(H, P))).
check(new^(ht_pairs(H, [a-1]), ht_put_new(H, a, 2))).
check(S^(ht_pairs(H, [a-1,f(x)-2]), ht_is_hashtable(H), setof(K-V, ht_gen(H, K, V), S))).
