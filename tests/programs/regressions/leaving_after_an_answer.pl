% A search that leaves between an answer and its next round owes no list cells to its copy.
% Reference: swipl

:- expects_dialect(swi).

pick(_, X, [X|Xs], Xs).
pick(Least, X, [Y|Ys], [Y|Zs]) :- Y > Least, pick(Least, X, Ys, Zs).

rests(List, Rests) :- findall(Rest, pick(0, _, List, Rest), Rests).

main :-
    Big is 1 << 70,
    rests([1, 2, Big, 3], Rests),
    writeln(Rests).
