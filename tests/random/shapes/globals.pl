% Loops that read a global variable, which may hold unbound variables of their caller's.

:- mode(weighed(+numbers, +anything, -number)).
:- mode(weighed(+numbers, +number, -number)).
weighed(Xs, Kept, Sum) :- b_setval(kept, Kept), weights(Xs, 0, Sum).

weights([], Sum, Sum).
weights([X|Xs], Old, Sum) :- b_getval(kept, K), ( K = X -> New = Old ; New is Old + X ), weights(Xs, New, Sum).

:- mode(echoed(+count, -node)).
echoed(N, Result) :- b_setval(kept, f(Result)), echo(N, Result).

echo(0, Result) :- b_getval(kept, Kept), ( Kept = f(g(_)) -> Result = g(1) ; Result = none ).
echo(N, Result) :- N > 0, M is N - 1, echo(M, Result).

:- mode(found(+numbers, +numbers, -numbers)).
found(Xs, Known, Found) :- nb_setval(kept, Known), findall(X, ( member(X, Xs), nb_getval(kept, Ys), memberchk(X, Ys) ), Found).

:- mode(guarded(+numbers, -number)).
guarded(Xs, N) :- setup_call_cleanup(b_setval(kept, 1), ( member(X, Xs), weights([X], 0, N), N > 1 ), ( true ; fail )).
