% What batches add to the driver, unless GNU Prolog is to run them.
:- use_module(higher).
:- dynamic(plain_copy/2).

plain_copy(Term, Copy) :- copy_term_nat(Term, Copy).

bump(Count) :-
    (   nb_current(count, Old)
    ->  Count is Old + 1
    ;   Count = 0
    ),
    nb_setval(count, Count).
