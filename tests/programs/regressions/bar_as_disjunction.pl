% Reference: swipl
:- expects_dialect(swi).

:- dynamic(added/1).

either(X) :- ( X = 1 | X = 2 | X = 3 ).

size(X, Size) :- ( X < 10 -> Size = small | X < 100 -> Size = middling | Size = large ).

first(X) :- ( X = 1, ! | X = 2 ).
first(3).

show(X, Goal) :- findall(X, Goal, Xs), print(Xs), nl.

main :-
    show(X, either(X)),
    show(S, ( member(N, [1, 50, 500]), size(N, S) )),
    show(X, first(X)),
    show(X, ( X = 1, ! | X = 2 )),
    show(X, ( member(X, [1, 2]), ( X = 1, ! | true ) )),
    assertz((added(Y) :- ( Y = 1, ! | Y = 2 ))),
    assertz(added(3)),
    show(X, added(X)).
