% A clause whose test is sure to fail still wakes the goals that its head does.
% Reference: swipl

:- expects_dialect(swi).

main :-
    forall(member(Text, ['every(split, [2], 3, [B])', 'every(sign, 1, 0, [B])', 'every(front, 1, 0, [a|B])']),
           (   atom_to_term(Text, Goal, ['B' = Variable]),
               freeze(Variable, writeln(woken)),
               call(Goal)
           )).

every(split, List, Pivot, Big) :- forall(split(List, Pivot, Small, Big), writeln(Small)).
every(sign, Number, Zero, Name) :- forall(sign(Number, Zero, Name, Sign), writeln(Sign)).
every(front, Count, Least, List) :- forall(front(Count, Least, List, Front), writeln(Front)).

split([X|_], Pivot, [X], _) :- X =< Pivot.
split([X|_], Pivot, [], [X|_]) :- X > Pivot.

sign(Number, Zero, _, plus) :- Number >= Zero.
sign(Number, Zero, [x], minus) :- Number < Zero.

front(Count, Least, _, []) :- Count =< Least.
front(Count, Least, [X|Xs], [X|Ys]) :- Count > Least, Fewer is Count - 1, front(Fewer, Least, Xs, Ys).

% This makes the compiler take the arguments for ground.
usual :-
    every(split, [1, 2], 1, [2]),
    every(sign, 1, 0, [x]),
    every(front, 1, 0, [a]).
