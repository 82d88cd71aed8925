% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(aggregate)).
:- include('run_checks.inc').

age(ann, red, 31).
age(bob, blue, 25).
age(cy, red, 31).
age(di, blue, 40).
age(ed, red, 25).

check(aggregate_all(count, age(_, _, _), _)).
check(aggregate_all(count, fail, _)).
check(aggregate_all(sum(A), age(_, _, A), _)).
check(aggregate_all(sum(A * 2), age(_, _, A), _)).
check(aggregate_all(sum(_), fail, _)).
check(aggregate_all(max(A), age(_, _, A), _)).
check(aggregate_all(min(A + 1), age(_, _, A), _)).
check(aggregate_all(max(_), fail, _)).
check(aggregate_all(max(A, N), age(N, _, A), _)).
check(aggregate_all(min(A, N), age(N, _, A), _)).
check(aggregate_all(max(_, _), fail, _)).
check(aggregate_all(max(N), age(N, _, _), _)).
check(aggregate_all(max(A-N), age(N, _, A), _)).
check(aggregate_all(min(X), member(X, [2,1.0,1]), _)).
check(aggregate_all(max(X), member(X, [1+2]), _)).
check(aggregate_all(bag(T), age(_, T, _), _)).
check(aggregate_all(set(T), age(_, T, _), _)).
check(aggregate_all(r(count, sum(A), max(A), set(T)), age(_, T, A), _)).
check(aggregate_all(count-sum(A), age(_, _, A), _)).
check(aggregate_all(r(count, bag(_)), fail, _)).
check(aggregate_all(r(max(_), min(_)), fail, _)).
check(aggregate_all(count, T, age(_, T, _), _)).
check(aggregate_all(sum(A), T, age(_, T, A), _)).
check(aggregate_all(_, true, _)).
check(aggregate_all(total, true, _)).
check(aggregate(count, N^A^age(N, _, A), _)).
check(aggregate(max(A, N), age(N, _, A), _)).
check(aggregate(sum(A), N^T^age(N, T, A), _)).
check(aggregate(bag(N), A^age(N, _, A), _)).
check(aggregate(count, fail, _)).
check(aggregate(count, A, N^age(N, _, A), _)).
check(foreach(member(X, [1,2]), X > 0)).
check(foreach(member(X, [1,2]), X > 1)).
check(L^(length(L, 2), foreach(between(1, 2, I), nth1(I, L, I)))).
check(foreach(member(X, [1,2]), _ = X)).
