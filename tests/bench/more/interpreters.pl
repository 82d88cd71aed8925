% Two interpreters: closures and environments for a lambda calculus, and a meta-interpreter
% that counts the steps of proofs in Peano arithmetic.
% Stresses dispatch on syntax trees, association lists and general unification.

eval(num(N), _, N).
eval(var(Name), Env, Value) :- lookup(Name, Env, Value).
eval(lam(Name, Body), Env, closure(Name, Body, Env)).
eval(app(F, A), Env, Value) :-
    eval(F, Env, Function),
    eval(A, Env, Argument),
    apply_to(Function, Argument, Value).
eval(letrec(Name, Parameter, Body, In), Env, Value) :-
    eval(In, [Name-recursive(Name, Parameter, Body, Env)|Env], Value).
eval(if(Test, Then, Else), Env, Value) :-
    eval(Test, Env, Truth),
    (   Truth == true -> eval(Then, Env, Value) ; eval(Else, Env, Value) ).
eval(op(Op, A, B), Env, Value) :-
    eval(A, Env, X),
    eval(B, Env, Y),
    primitive(Op, X, Y, Value).

apply_to(closure(Name, Body, Env), Argument, Value) :-
    eval(Body, [Name-Argument|Env], Value).
apply_to(recursive(Name, Parameter, Body, Env), Argument, Value) :-
    eval(Body, [Parameter-Argument, Name-recursive(Name, Parameter, Body, Env)|Env], Value).

lookup(Name, [Name-Value|_], Value) :- !.
lookup(Name, [_|Env], Value) :- lookup(Name, Env, Value).

primitive(plus, X, Y, Z) :- Z is X + Y.
primitive(minus, X, Y, Z) :- Z is X - Y.
primitive(less, X, Y, Truth) :- ( X < Y -> Truth = true ; Truth = false ).

expression(N, letrec(fib, n,
                     if(op(less, var(n), num(2)),
                        var(n),
                        op(plus, app(var(fib), op(minus, var(n), num(1))),
                                 app(var(fib), op(minus, var(n), num(2))))),
                     app(var(fib), num(N)))).
expression(N, app(app(app(Three, app(Two, Three)), Add), num(0))) :-
    Two = lam(f, lam(x, app(var(f), app(var(f), var(x))))),
    Three = lam(f, lam(x, app(var(f), app(var(f), app(var(f), var(x)))))),
    Add = lam(k, op(plus, var(k), num(N))).

% prove(Goal, Steps0, Steps)
prove(true, Steps, Steps) :- !.
prove((A, B), Steps0, Steps) :- !,
    prove(A, Steps0, Steps1),
    prove(B, Steps1, Steps).
prove(Goal, Steps0, Steps) :-
    axiom(Goal, Body),
    Steps1 is Steps0 + 1,
    prove(Body, Steps1, Steps).

axiom(add(z, Y, Y), true).
axiom(add(s(X), Y, s(Z)), add(X, Y, Z)).
axiom(times(z, _, z), true).
axiom(times(s(X), Y, Z), (times(X, Y, W), add(Y, W, Z))).
axiom(at_most(z, _), true).
axiom(at_most(s(X), s(Y)), at_most(X, Y)).
axiom(triangle(A, B, C),
      ( times(C, C, CC), at_most(B, C), at_most(A, B),
        times(A, A, AA), times(B, B, BB), add(AA, BB, CC) )).

peano(0, z) :- !.
peano(N, s(P)) :- M is N - 1, peano(M, P).

main :-
    findall(Value,
            ( between(1, 24, _), between(10, 18, N), expression(N, E), eval(E, [], Value) ),
            Values),
    sum_list(Values, Sum),
    format('lambda ~d~n', [Sum]),
    findall(Steps,
            ( between(1, 30, N), peano(N, C), prove(triangle(s(_), _, C), 0, Steps) ),
            Proofs),
    length(Proofs, Count),
    sum_list(Proofs, Total),
    format('peano ~d proofs, ~d steps~n', [Count, Total]).
