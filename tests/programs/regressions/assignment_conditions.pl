% What the compiler may take for granted only while no term changes in place.
% The only assignments are in a directive.

:- expects_dialect(swi).

:- initialization(assertz((change(Term, Value) :- nb_setarg(1, Term, Value)))).

alike(X, Y, same) :- X == Y.
alike(X, Y, different) :- X \== Y.

sign_of(X, positive) :- X > 0.
sign_of(X, other) :- X =< 0.

first([a|_], was_a).
first([b|_], was_b).

% Equal terms are still two terms.
unified(Left, Right) :- Left = Right, change(Left, 9), writeln(Left-Right).

main :-
    Tank = tank(1),
    forall(alike(Tank, tank(1), Answer), ( writeln(Answer), change(Tank, 2) )),
    Sum = 1 + 1,
    forall(sign_of(Sum, Sign), ( writeln(Sign), change(Sum, -5) )),
    List = [a],
    forall(first(List, Was), ( writeln(Was), change(List, b) )),
    unified(f(1), f(1)).
