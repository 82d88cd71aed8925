% The program that most tests of the command question.

:- dynamic(guest/1).

colour(red).
colour(green).
colour(blue).

natural(0).
natural(N) :- natural(M), N is M + 1.

spin :- spin.

grow(N) :- M is N + 1, grow(M), write(N).

arguments :-
    current_prolog_flag(argv, Arguments),
    writeq(Arguments), nl.
