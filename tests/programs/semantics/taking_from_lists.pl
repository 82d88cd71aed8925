% Searches that take one element after another from a list, whatever the list holds.
% Reference: gprolog

pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

% These look like pick/3, but put an element in, or succeed without finding one.
swap(X, [X|Xs], [9|Xs]).
swap(X, [Y|Ys], [Y|Zs]) :- swap(X, Ys, Zs).

swap_for(X, New, [X|_], New).
swap_for(X, New, [Y|Ys], [Y|Zs]) :- swap_for(X, New, Ys, Zs).

drop(_, [], []).
drop(X, [X|Xs], Xs).
drop(X, [Y|Ys], [Y|Zs]) :- drop(X, Ys, Zs).

in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

sums(List, Total, A-B-Rest) :- pick(A, List, Others), integer(A), B is Total - A, pick(B, Others, Rest).
triples(List, A-B-C) :- pick(A, List, L1), B is A + 1, pick(B, L1, L2), C is B + 1, in(C, L2).
seeks(List, Sought, A-Rest) :- pick(A, List, Others), pick(Sought, Others, Rest).
swapped(List, A-Rest) :- swap(A, List, Others), pick(9, Others, Rest).
replaced(List, New, A-Rest) :- swap_for(A, New, List, Others), pick(9, Others, Rest).
dropped(List, A-Rest) :- pick(A, List, Others), drop(9, Others, Rest).
after_cut(List, B) :- pick(A, List, Others), A > 1, !, B is A + 1, in(B, Others).
absent(List, A) :- pick(A, List, Others), B is A + 1, \+ in(B, Others).

upto(High, High, [High]) :- !.
upto(Low, High, [Low|Rest]) :- Next is Low + 1, upto(Next, High, Rest).

show(Answers) :- write(Answers), nl.

main :-
    findall(X, sums([1, 2, 3, 4, 2], 4, X), A), show(A),
    findall(X, sums([1, 65, -63, 129], 2, X), B), show(B),
    findall(X, sums([1, Unknown, 7], 4, X), C), show(C), var(Unknown),
    findall(X, sums([1, a, 3.0, f(3), 3], 4, X), D), show(D),
    findall(X, triples([3, 1, 2, 4, 7], X), E), show(E),
    findall(X, seeks([a, b, c], b, X), F), show(F),
    findall(X, seeks([a, b, c], z, X), G), show(G),
    findall(X, seeks([a, f(b), 2.5], f(b), X), H), show(H),
    findall(X, seeks([a, b], 2.5, X), I), show(I),
    findall(X, swapped([1, 2], X), J), show(J),
    findall(X, replaced([1, 2], [8, 9], X), K), show(K),
    findall(X, dropped([1, 2], X), L), show(L),
    findall(X, after_cut([1, 2, 3], X), M), show(M),
    findall(X, absent([1, 2, 4], X), N), show(N),
    upto(1, 70, Long), findall(P-Q, sums(Long, 139, P-Q-_), O), show(O),
    ( seeks([1, 2|Tail], 5, _), !, Tail = [Next|_], show(Next) ).
