% Reference: swipl
:- expects_dialect(swi).

:- prolog_load_context(directory, Here),
   atom_concat(Here, '/parts', Parts),
   assertz(library_directory(Parts)).

load(Name, Options) :- load_files(library(Name), Options).

state(Module) :-
    Module:origin(Origin),
    ( catch(Module:only_in_renamed, _, fail) -> Kept = yes ; Kept = no ),
    print(Module-Origin-Kept), nl.

main :-
    load(renamed, [module(experiment)]),
    state(experiment),
    load(replacement, [module(experiment), redefine_module(true)]),
    state(experiment),
    load(renamed, []),
    state(renamed).
