% Effects amid loops and searches, where specialised code has much to hand over if it leaves.

:- mode(counted(+numbers, -numbers)).
counted(Xs, [N|Ys]) :- nb_setval(kept, 0), tallied(Xs, Ys), nb_getval(kept, N).
tallied([], []).
tallied([X|Xs], [Y|Ys]) :- nb_getval(kept, Old), Y is Old + X, nb_setval(kept, Y), tallied(Xs, Ys).

:- mode(shown(+numbers, -numbers)).
shown([], []).
shown(Xs, [X|Ys]) :- select(X, Xs, Rest), X > 1, note(X), shown(Rest, Ys).

:- mode(drained(+number, -numbers)).
drained(Least, Xs) :- findall(X, ( retract(stored(X)), X >= Least, Y is X - 9, assertz(stored(Y)) ), Xs).

:- mode(recovered(+numbers, -numbers)).
recovered([], []).
recovered([X|Xs], [Y|Ys]) :- catch(checked(X, Y), x(Y), note(Y)), recovered(Xs, Ys).
checked(X, Y) :- member(Y, [X, 2, 3]), ( Y > 2 -> throw(x(Y)) ; true ).

:- mode(closed(+numbers, -numbers)).
closed([], []).
closed([X|Xs], [Y|Ys]) :- setup_call_cleanup(note(X), once(checked(X, Y)), write(cleaned)), closed(Xs, Ys).

:- mode(released(+number, -number)).
released(X, Y) :- catch(call_cleanup(( X > 0, Y is 6 // (X - 1) ), write(cleaned)), error(_, _), Y = 0).

:- mode(ranged(+count, -number)).
ranged(N, X) :- call_cleanup(between(1, N, X), write(cleaned)), note(X).

:- mode(formulas(+numbers, -number)).
formulas([], 0).
formulas([X|Xs], Sum) :- formulas(Xs, Rest), doubled_sum(X - 1, Xs, Part), Sum is Rest + Part.
doubled_sum(_, [], 0).
doubled_sum(Formula, [X|Xs], Sum) :- doubled_sum(Formula, Xs, Rest), Sum is Rest + Formula * X.

:- mode(ruled(+number, +number, -number)).
ruled(X, Y, Z) :- member(Rule, [X > Y, Z is X + Y, Z = X]), call(Rule).

:- mode(composed(+number, -number)).
composed(X, Y) :- member(Name, [pair, checked]), Goal =.. [Name, X, Y], call(Goal).

:- mode(bags(+number, -number, -numbers)).
bags(Least, X, Ys) :- bagof(Y, Z^( pair(X, Y), pair(Y, Z), Z >= Least ), Ys).

:- mode(summed(+count, -number)).
summed(N, Sum) :- Last is N + 12, aggregate_all(sum(X), ( between(1, Last, M), catch(odd(M, X), x(X), true) ), Sum).
odd(N, X) :- ( N mod 2 =:= 0 -> throw(x(N)) ; X is N * 3 ).
