% Reference: swipl
% A term that a clause names is one term, even if a goal wakes between its uses.
:- expects_dialect(swi).

twice(X, First, Second) :- Box = box(count(X)), Box = box(First), Box = box(Second), setarg(1, First, 9).

through_name(X, Result) :- Count = count(X), Result = Count, setarg(1, Count, 9).

main :-
    freeze(A, writeln(woken)), twice(1, A, B), writeln(A-B),
    freeze(C, writeln(woken)), through_name(1, C), writeln(C).
