% Closures cross into this module, and its own cross back.
:- module(higher, [elsewhere/1, twice/3, each/3, hidden_step/1]).
:- meta_predicate(elsewhere(0)).
:- meta_predicate(twice(2, ?, ?)).
:- meta_predicate(each(2, ?, ?)).

elsewhere(Goal) :- call(Goal).

twice(Step, X, Z) :- call(Step, X, Y), call(Step, Y, Z).

each(_, [], []).
each(Step, [X|Xs], [Y|Ys]) :- call(Step, X, Y), each(Step, Xs, Ys).

hidden_step(higher:halve).

halve(X, Y) :- Y is X // 2.
