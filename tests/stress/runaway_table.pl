% A table that never ends meets the memory limit, and is dropped.
% Peak memory: under 2500 MB.

:- table rows/1.
rows(L) :- between(1, 1000000000, N), High is N + 500, numlist(N, High, L).

:- table small/1.
small(1).

main :-
    catch(rows(_), error(resource_error(_), _), ( write(stopped), nl )),
    small(X),
    write(X), nl.
