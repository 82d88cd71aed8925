% What batches add to the driver, unless GNU Prolog is to run them.
:- use_module(higher).
:- dynamic(nested/1).
:- dynamic(plain_copy/2).

plain_copy(Term, Copy) :- copy_term_nat(Term, Copy).

% Runs a goal as a directive, and so in a query within the running one.
nested(Goal) :-
    trim(Goal, Start, 60, _),
    plain_copy(Start, Copy),
    tmp_file(nested, File),
    open(File, write, Stream),
    write_canonical(Stream, (:- run(Copy, Copy))),
    write(Stream, ' .\n'),
    close(Stream),
    consult(File),
    delete_file(File).

bump(Count) :-
    (   nb_current(count, Old)
    ->  Count is Old + 1
    ;   Count = 0
    ),
    nb_setval(count, Count).
