% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(heaps)).
:- include('run_checks.inc').

sample(Heap) :- list_to_heap([3-c,1-a,4-d,1-b,5-e], Heap).

check((N-L)^(sample(H), is_heap(H), heap_size(H, N), heap_to_list(H, L))).
check((P-K)^(sample(H), min_of_heap(H, P, K))).
check([P,K,Q,J]^(sample(H), min_of_heap(H, P, K, Q, J))).
check((P-K-L)^(sample(H), add_to_heap(H, 0, z, I), get_from_heap(I, P, K, J), heap_to_list(J, L))).
check((P-L)^(sample(H), delete_from_heap(H, P, c, I), heap_to_list(I, L))).
check(L^(sample(H), singleton_heap(S, 2, s), merge_heaps(H, S, M), heap_to_list(M, L))).
check(empty^(empty_heap(H), get_from_heap(H, _, _, _))).
check(L^(findall(P-N, (between(1, 40, N), P is N * N mod 7), Ties), list_to_heap(Ties, H), heap_to_list(H, L))).
check(is_heap(foo)).
