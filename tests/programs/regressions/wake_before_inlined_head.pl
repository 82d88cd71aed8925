% A goal that a head wakes runs before the next call, also if that call is inlined and must fail.
% Reference: swipl

:- expects_dialect(swi).

wrapped(f(_)).

outer(a, X) :- wrapped(X).
outer(b, g).

main :-
    freeze(Tag, writeln(woken(Tag))),
    outer(Tag, g).
