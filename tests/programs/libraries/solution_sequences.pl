% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(solution_sequences)).
:- include('run_checks.inc').

check(limit(2, between(1, inf, _))).
check(limit(0, true)).
check(limit(5, member(_, [a,b]))).
check(limit(infinite, member(_, [a,b]))).
check(offset(2, member(_, [a,b,c,d]))).
check(limit(2, offset(1, member(_, [a,b,c,d])))).
check(call_nth(member(_, [a,b]), _)).
check(call_nth(member(_, [a,b,c]), 2)).
check(distinct(member(_, [a,b,a,f(_),f(_),c,b]))).
check(distinct(K, member(K-_, [a-1,b-2,a-3]))).
check(L^findall(M, distinct(M, (between(1, 500, N), M is N * N mod 41)), L)).
check(reduced(member(_, [a,a,b]))).
check(order_by([asc(K), desc(V)], member(K-V, [b-1,a-1,b-2,a-3]))).
check(order_by([desc(K)], member(K-_, [a-1,b-2,a-3,b-4]))).
check(order_by([up(X)], member(X, [1]))).
check(group_by(K, V, member(K-V, [b-1,a-2,b-3]), _)).
