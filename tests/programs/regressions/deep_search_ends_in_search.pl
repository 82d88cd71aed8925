% An answer that goes out through many levels, each ending in another search, checks the stack.
% Reference: swipl

:- expects_dialect(swi).

levels(0, 0).
levels(N, Sum) :- N > 0, M is N - 1, levels(M, Inner), sixteen(Inner, Sum).

sixteen(A, E) :- four(A, B), four(B, C), four(C, D), four(D, E).
four(A, E) :- more(A, B), more(B, C), more(C, D), more(D, E).

more(X, Y) :- Y is X + 1.
more(X, Y) :- Y is X + 2.
more(X, Y) :- Y is X + 3.
more(X, Y) :- Y is X + 4.
more(X, Y) :- Y is X + 5.
more(X, Y) :- Y is X + 6.
more(X, Y) :- Y is X + 7.
more(X, Y) :- Y is X + 8.
more(X, Y) :- Y is X + 9.
more(X, Y) :- Y is X + 10.
more(X, Y) :- Y is X + 11.
more(X, Y) :- Y is X + 12.

main :- levels(30000, Sum), !, writeln(Sum).
