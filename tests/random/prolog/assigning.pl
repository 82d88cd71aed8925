% Changes a term from code that is not compiled.
:- dynamic(assign/3).

assign(How, Term, Value) :-
    (   compound(Term), ground(Term)
    ->  ( How == for_good -> nb_setarg(1, Term, Value) ; setarg(1, Term, Value) )
    ;   true
    ).
