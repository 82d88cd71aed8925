% A side effect deep in pure work happens once, and in its turn.
% Reference: gprolog

:- dynamic(seen/1).

run([], Env, Env).
run([Statement|Rest], Env0, Env) :- step(Statement, Env0, Env1), run(Rest, Env1, Env).

step(set(Name, E), Env, [Name=Value|Env]) :- value(E, Env, Value).
step(times(N, Body), Env0, Env) :-
    ( N =:= 0 -> Env = Env0 ; run(Body, Env0, Env1), M is N - 1, step(times(M, Body), Env1, Env) ).
step(either(A, B), Env0, Env) :- ( step(A, Env0, Env) ; step(B, Env0, Env) ).
step(print(E), Env, Env) :- value(E, Env, Value), write(Value), nl, assertz(seen(Value)).

value(N, _, N) :- integer(N), !.
value(A + B, Env, Value) :- !, value(A, Env, X), value(B, Env, Y), Value is X + Y.
value(Name, Env, Value) :- ( memberchk(Name=Found, Env) -> Value = Found ; complain(Name) ).

complain(Name) :- write(unknown(Name)), nl, fail.

count(0, Total) :- !, throw(total(Total)).
count(N, Total) :- M is N - 1, Sum is Total + N, count(M, Sum).

try(Program) :- run(Program, [], [Last|_]), write(Last), nl, fail.
try(_).

main :-
    try([set(x, 0), times(1000, [set(x, x + 2)])]),
    try([set(x, 0), times(3, [set(x, x + 1), print(x)]), set(y, x)]),
    try([either(set(x, 1), either(set(x, 2), set(x, y))), either(set(z, x), print(x + 10))]),
    try([set(x, 1), times(500, [set(x, x + 1)]), set(y, missing)]),
    findall(X, seen(X), Seen), write(Seen), nl,
    catch(count(20000, 0), Ball, (write(Ball), nl)).
