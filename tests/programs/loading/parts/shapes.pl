:- module(shapes, [area/2, op(700, xfx, bigger), bigger/2, remember/1, remembered/1, twice/3,
                   describe/1, apply_own/2, digits//1, stock/1, run/1, last/2]).
:- use_module(library(lists), [append/3]).
:- meta_predicate twice(2, ?, ?), describe(0).
:- dynamic stock/1.
:- op(200, xfy, private_operator).

area(square(S), A) :- scale(S, S, A).
A bigger B :- area(A, X), area(B, Y), X > Y.
scale(A, B, C) :- C is A * B.
step(X, shapes(X)).

remember(X) :- assertz(memory(X)).
remembered(L) :- findall(X, memory(X), L).

twice(G, X, Z) :- through(G, X, Y), call(G, Y, Z).
through(G, X, Y) :- call(G, X, Y).

describe(Goal) :- strip_module(Goal, Module, Plain), print(Module-Plain), nl.
apply_own(X, Y) :- G = step, maplist(G, [X], [Y]).
run(G) :- call(G).

digits([D|T]) --> digit(D), !, digits(T).
digits([]) --> [].
digit(D) --> [D], { code_type(D, digit) }.

last(_, shapes_last).
stock(1).

own_names(Names) :- findall(Name, (current_predicate(Name/1), sub_atom(Name, 0, _, _, rem)), Found), sort(Found, Names).
show_memory :- listing(memory/1).
