% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(apply)).
:- include('run_checks.inc').

dot(X, Y, Before, After) :- After is Before + X * Y.
dot(X, Y, Z, Before, After) :- After is Before + X * Y * Z.
dot(X, Y, Z, U, Before, After) :- After is Before + X * Y * Z * U.
against(Pivot, X, Order) :- compare(Order, X, Pivot).
half(X, Y) :- 0 =:= X mod 2, Y is X // 2.

check(maplist(atom, [a,b])).
check(maplist(atom, [a,1])).
check(maplist(succ, _, [2,3])).
check(maplist(plus, [1,2], [10,20], _)).
check(maplist(nth1, [1,2], [[a,b],[c,d]], _, _)).
check(maplist(member, [_,_], [[a,b],[1,2]])).
check(maplist(succ, [1], [2,3])).
check(foldl(plus, [1,2,3], 0, _)).
check(foldl(dot, [1,2], [3,4], 0, _)).
check(foldl(dot, [1,2], [3,4], [5,6], 0, _)).
check(foldl(dot, [1], [2], [3], [4], 0, _)).
check(scanl(plus, [1,2,3], 0, _)).
check(scanl(dot, [1,2], [3,4], 0, _)).
check(scanl(dot, [1,2], [3,4], [5,6], 0, _)).
check(scanl(dot, [1], [2], [3], [4], 0, _)).
check(include(integer, [1,a,2], _)).
check(include(=(f(_)), [f(1),f(2),g], _)).
check(exclude(integer, [1,a,2], _)).
check(partition(integer, [1,a,2], _, _)).
check(partition(against(2), [3,1,2,4,0], _, _, _)).
check(convlist(half, [1,2,3,4], _)).
