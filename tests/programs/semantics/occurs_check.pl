% The flag occurs_check, wherever a binding can come from.
% Reference: swipl
:- expects_dialect(swi).
:- dynamic stored/2.

stored(X, f(X)).
wrap(X, f(X)).
own :- X = f(X), nonvar(X).
chained :- X = f(Y), Y = g(Z), Z = X.
either(X, f(X), first) :- !.
either(_, _, second).
joined([], Tail, Tail).
joined([X|Xs], Tail, [X|Ys]) :- joined(Xs, Tail, Ys).
at_once :- set_prolog_flag(occurs_check, true), wrap(X, X).

try(Goal) :- catch(( \+ Goal -> writeln(no) ; writeln(yes) ), error(occurs_check(_, _), _), writeln(error)).

main :-
    try(at_once),
    forall(member(Setting, [true, error, false]),
           (   set_prolog_flag(occurs_check, Setting),
               writeln(Setting),
               maplist(try, [own, chained, wrap(A, A), stored(B, B), ( either(C, C, Which), Which == second ), joined([a, b], D, D),
                             joined([a], [b], _), E \= f(E), arg(1, g(f(F)), F), G =.. [f, G],
                             ( freeze(H, true), H = f(H) )])
           )).
