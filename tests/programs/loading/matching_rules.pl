% Reference: swipl
% Rules written with =>.
:- expects_dialect(swi).

size([], N) => N = 0.
size([_|T], N) => size(T, M), N is M + 1.

larger(X, Y, Z), X >= Y => Z = X.
larger(_, Y, Z) => Z = Y.

same(X, X, R) => R = identical.
same(f(X, g(X)), _, R) => R = nested.
same(_, _, R) => R = other.

first(L, R), L = [H|_] => R = H.
first(_, R) => R = none.

commits(a) => fail.
commits(_) => true.

main :-
    forall(member(Goal, [size([a, b], _), size(_, _), size(foo, _), larger(3, 1, 1), larger(1, 2, _),
                         same(A, A, _), same(_, _, _), same(f(1, g(1)), 0, _), same(f(_, g(_)), 0, _),
                         same(f(1, _), 0, _), first([1], _), first(_, _), commits(a), commits(_)]),
           (   catch(findall(Goal, Goal, Answers), error(Answers, _), true),
               numbervars(Answers, 0, _), print(Answers), nl
           )).
