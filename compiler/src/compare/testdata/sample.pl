colour(red).
colour('Sky blue').

greet(Name) :- write(hello(Name, _, 0.1)), nl, write(bye).

count(N, N).
count(N, M) :- Next is N + 1, count(Next, M).

spin :- spin.
