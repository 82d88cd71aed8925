% Errors and a hot loop, for the tests of compiled code.

total(Items, Total) :- lines(Items, Sum), Total is Sum + 1.

lines([], 0).
lines([Item|Items], Sum) :- line_cost(Item, Cost), lines(Items, Rest), Sum is Cost + Rest.

line_cost(_-Count, Cost) :- Cost is Count * 3.

width(Name, Width) :- atom_length(Name, Length), Width is Length + 2.

refuse(Name) :- throw(refused(Name)).

above(X, Z) :- above(X, Y), on(Y, Z).
on(a, b).

work :- spin(50000000, 1, _), write(done).
spin(0, S, S) :- !.
spin(N, S0, S) :- S1 is (S0 * 31 + N) mod 1000003, M is N - 1, spin(M, S1, S).
