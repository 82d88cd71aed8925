% What nb_getval/2 and b_getval/2 stand for in a program that defines exception/3.

:- module(hooked_globals, ['$hooked_getval'/2]).

'$hooked_getval'(Name, Value) :-
    (   '$is_global'(Name)
    ->  true
    ;   user:exception(undefined_global_variable, Name, Action)
    ->  Action \== fail
    ;   true
    ),
    nb_getval(Name, Value).
