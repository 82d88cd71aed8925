% An output that also stands inside an input is not a fresh variable.
% Reference: gprolog

found([Element|_], Wanted) :- Element == Wanted, !.
found([_|Rest], Wanted) :- found(Rest, Wanted).
found([], none).

main :-
    found([1, 2], Absent), write(Absent), nl,
    found([1, Shared], Shared), ( var(Shared) -> write(unbound) ; write(Shared) ), nl,
    Goal = found([Hidden], Hidden), assertz(later(Goal, Hidden)),
    later(Stored, Result), call(Stored), ( var(Result) -> write(unbound) ; write(Result) ), nl.

:- dynamic(later/2).
