% Reference: swipl
:- expects_dialect(swi).
:- catch(use_module(library(clpfd)), _, true).

term_expansion(first, made(first)).
portray(first) :- write(one).
file_search_path(place, first).

:- ensure_loaded(parts/more_hooks).

goal_expansion(one(Goal), (Goal -> true)).
goal_expansion(helped(X), helper(X)) :- compile_aux_clauses([helper(aux)]).

first.
second.

choice(X) :- ( one(member(X, [1, 2])) ; X = 3 ).
aided(X) :- helped(X).

show(X, Goal) :- findall(X, Goal, Xs), print(Xs), nl.

main :-
    show(X, made(X)),
    assertz(file_search_path(place, third)),
    show(X, file_search_path(place, X)),
    show(X, choice(X)),
    show(X, aided(X)),
    show(X, X + 1 #= 3).
