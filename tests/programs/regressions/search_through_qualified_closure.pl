% Reference: swipl
% Code with effects calls closures that have modules and are searches, through a switch.
:- module(search, [main/0]).

near(X, Y) :- Y is X + 1.
near(X, Y) :- Y is X - 1.

twice(Step, X, Z) :- call(Step, X, Y), call(Step, Y, Z).

step(search:near).
step(search:twice(search:near)).

% This one calls an argument that the switch passes on.
from_zero(Step, Y) :- call(Step, 0, Y).
starter(search:from_zero).

walk([], X, X).
walk([Step|Steps], X, Z) :- call(Step, X, Y), write(Y), walk(Steps, Y, Z).

main :- findall(Step, step(Step), Steps), forall(walk(Steps, 0, Z), ( write(Z), nl )).
