% Reference: swipl
% A global's value outlives an inner failure, and then an outer one that has no binding to undo.
:- expects_dialect(swi).

keep(N) :- nb_setval(kept, pair(N, [N, N])).

in_line(N) :-
    (   ( nb_setval(kept, pair(N, [N, N])), fail ; true ),
        large([N, N, N, N])
    ;   true
    ).

by_call(N) :-
    (   \+ \+ keep(N),
        large([N, N, N, N])
    ;   true
    ).

in_bags(N) :- findall(x, findall(x, nb_setval(kept, pair(N, [N, N])), _), _).

large([]) :- fail.
large([N|Ns]) :- ( N > 100 -> true ; large(Ns) ).

show(N) :-
    numlist(N, 20, Filler),
    nb_getval(kept, Kept),
    sum_list(Filler, Sum),
    writeln(Kept-Sum).

main :-
    in_line(1), show(1),
    by_call(2), show(2),
    in_bags(3), show(3).
