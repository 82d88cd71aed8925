% A hook sets up what the program needs when it runs.
prepare(Module) :-
    atom_concat(rule_, broken, Name),
    Module:dynamic(Name/0),
    nb_setval(prepared, yes).

term_expansion((:- prepare), []) :-
    prepare(user).

:- assertz(user:file_search_path(own, parts)).
:- use_module(own(greeting)).
:- prepare.

main :-
    Goal =.. [rule_broken],
    ( Goal -> writeln(broken) ; writeln(sound) ),
    nb_getval(prepared, Answer),
    greet(Answer).
