% `=../2` and `functor/3`, in predicates whose later arguments wait in registers.
% Reference: gprolog
made(List, Term) :- Term =.. List.
wide(A, B, C, D, E, F, List, Term, Sum) :- Term =.. List, Sum is A + B + C + D + E + F.
parts(Term, List) :- Term =.. List.

try(Goal) :- catch((Goal, write(Goal)), error(Error, _), write(Error)), nl.

main :-
    forall(member(List, [[a], [1], [1.5], [f, x], [f, 1, 2, 3, 4, 5, 6, 7, 8], [f, 1, 2, 3, 4, 5, 6, 7, 8, 9],
                         ['.', a, []], [f(x)], [1, 2], [f|x], []]),
           try(made(List, _))),
    try(wide(1, 2, 3, 4, 5, 0.5, [g, a, b, c, d, e, f, g, h], _, _)),
    forall(member(Term, [a, 1, 1.5, [x], f(x, g(y))]), try(parts(Term, _))).
