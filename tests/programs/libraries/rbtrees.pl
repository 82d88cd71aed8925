% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(rbtrees)).
:- include('run_checks.inc').

sample(Tree) :- list_to_rbtree([c-3,a-1,d-4,b-2], Tree).
push(X, Xs, [X|Xs]).

check(L^(rb_new(A), rb_empty(A), rb_insert(A, k, 1, B), rb_insert(B, k, 2, C), rb_visit(C, L))).
check((N-K)^(sample(A), is_rbtree(A), rb_size(A, N), rb_keys(A, K))).
check(V^(sample(A), rb_lookup(b, V, A))).
check((K-V)^(sample(A), rb_in(K, V, A))).
check(new^(sample(A), rb_insert_new(A, a, 0, _))).
check(update^(sample(A), rb_update(A, z, 0, _))).
check((O-L)^(sample(A), rb_update(A, a, O, 9, B), rb_apply(B, b, succ, C), rb_visit(C, L))).
check((V-L)^(sample(A), rb_delete(A, a, B), rb_delete(B, c, V, C), rb_visit(C, L))).
check((K-J-L)^(sample(A), rb_del_min(A, K, _, B), rb_del_max(B, J, _, C), rb_visit(C, L))).
check((K-J)^(sample(A), rb_min(A, K, _), rb_max(A, J, _))).
check((K-J)^(sample(A), rb_next(A, b, K, _), rb_previous(A, b, J, _))).
check(next(K)^(sample(A), rb_next(A, bb, K, _))).
check(L^(sample(A), rb_map(A, integer), rb_map(A, succ, B), rb_visit(B, L))).
check(L^(sample(A), rb_partial_map(A, [a,c], succ, B), rb_visit(B, L))).
check(L^(sample(A), rb_fold(push, A, [], L))).
check(P^(sample(A), rb_clone(A, _, P))).
check(L^(ord_list_to_rbtree([a-1,b-2], A), rb_visit(A, L))).
