% Reference: swipl
% A condition that only unifies and tests runs without a choicepoint; what it bound is undone.

:- expects_dialect(swi).

:- dynamic kind/2, bits/3, side/3.

kind(Term, Kind) :-
    (   Term = pair(a, N), M is N + 1, M > 2
    ->  Kind = large(M)
    ;   Term = pair(X, Y), X == b, Y \== 1
    ->  Kind = marked
    ;   \+ Term = pair(_, _)
    ->  Kind = other
    ;   Kind = Term
    ).

bits(A, B, [Or, Xor, Shifted]) :- Or is A \/ B, Xor is A xor B, Shifted is A << B.

side(A, B, Side) :- compare(Order, A, B), ( Order == (<) -> Side = left ; Side = Order ).

show(Term) :- \+ \+ ( numbervars(Term, 0, _), print(Term), nl ).

main :-
    forall(member(Term, [pair(_, 1), pair(_, 2), pair(b, 0), pair(b, 1), single]),
           ( kind(Term, Kind), show(Kind) )),
    freeze(X, ( write(woken), nl, fail )),
    kind(pair(X, 5), Frozen), ( Frozen == pair(X, 5) -> show(untouched) ; show(changed) ),
    catch(kind(pair(a, x), _), error(Error, _), show(Error)),
    forall(member(A-B, [5-3, -5-2, 1-70]), ( bits(A, B, Bits), show(Bits) )),
    forall(member(A-B, [1-a, f(x)-f(x), "b"-2.0]), ( side(A, B, Side), show(Side) )).
