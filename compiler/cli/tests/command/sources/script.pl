:- initialization(main, main).
:- initialization((write(initialised), nl)).
:- write(directive), nl.
:- dynamic(guest/1).

main :- argument_list(Arguments), writeq(main(Arguments)), nl.
unused(Lonely).
