% gensym/2 goes on from the symbols that an expansion has made.
% Reference: swipl

:- expects_dialect(swi).

term_expansion(marker, made(Symbol)) :- gensym(part, Symbol).

marker.
marker.

main :-
    forall(made(Symbol), writeln(Symbol)),
    gensym(part, Next),
    writeln(Next).
