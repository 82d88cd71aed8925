% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(yall)).
:- include('run_checks.inc').

check(L^maplist([X,Y]>>(Y is X * X), [1,2,3], L)).
check(S^foldl([X,A,B]>>(B is A + X), [1,2,3], 0, S)).
check((L-Z)^maplist([X,Y]>>(Y = X-Z), [1,2], L)).
check((L-Z)^maplist({Z}/[X,Y]>>(Y = X-Z), [1,2], L)).
check(L^maplist([X]>>atom_length(X), [ab,c], L)).
check(L^maplist([A-B,B-A]>>true, [a-1,b-2], L)).
check(Y^call([X]>>member(X, [1,2]), Y)).
check(Y^call({Y}/(Y = 1))).
check(Y^call({}/succ(1), Y)).
check(done^call([]>>true)).
check(L^maplist([Row,Out]>>maplist([X,Y]>>succ(X, Y), Row, Out), [[1,2],[3]], L)).
check(T^call([A,B,C,D,E,F,G]>>(G = t(A,B,C,D,E,F)), 1, 2, 3, 4, 5, 6, T)).
check(Kind^catch(call([_,_]>>true, 1), error(domain_error(Kind, _), _), true)).
check(yes^is_lambda([X]>>foo(X))).
check(yes^is_lambda(foo)).
