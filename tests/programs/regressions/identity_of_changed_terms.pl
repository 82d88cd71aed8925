% An assignment reaches the very term that it is given, whatever an equal one is unified with.
% Reference: swipl

:- expects_dialect(swi).

step(Person) :-
    Person = person(X0, _),
    X is X0 + 1,
    nb_setarg(1, Person, X).

steps(0, _) :- !.
steps(N, People) :- forall(arg(_, People, Person), step(Person)), M is N - 1, steps(M, People).

first_of_two(Term, Term) :- step(Term).

boxed(Box, Part, Again) :- Box = box(Part), step(Part), Box = box(Again).

constant([a, b]).
fresh(person(0, List)) :- constant(List).

main :-
    fresh(A), fresh(B), steps(3, people(A, B, A)), writeln(A-B),
    fresh(C), fresh(D), first_of_two(C, D), writeln(C-D),
    fresh(E), fresh(F), boxed(box(E), F, G), writeln(E-F-G).
