% A goal that an effect wakes runs before the next goal, though no argument shows its variable.
% Reference: swipl

:- expects_dialect(swi).

:- dynamic(fact/1).

committed :- b_getval(kept, 1), !, writeln(first).
committed :- writeln(second).

tested :- ( b_getval(kept, 1) -> writeln(then) ; writeln(else) ).

printed :- b_getval(kept, 1), writeln(after).

added(Reference) :- assertz(fact(1), Reference), !, writeln(first).
added(_) :- writeln(second).

main :-
    dif(X, 1), b_setval(kept, X), committed, tested,
    freeze(Y, writeln(woken)), b_setval(kept, Y), printed,
    freeze(Reference, fail), added(Reference).
