% A cleanup handler runs once, and at the same moment, however its goal ends in specialised code.
% Reference: swipl

:- expects_dialect(swi).

check(0, zero).
check(2, _) :- throw(two).
check(3, Big) :- Big is 1 << 70.

each([]).
each([N|Ns]) :-
    (   catch(setup_call_cleanup(write(open(N)), once(check(N, R)), write(closed)), Ball, R = Ball)
    ->  writeln(R)
    ;   writeln(failed)
    ),
    each(Ns).

ranged(Last) :- call_cleanup(between(1, Last, X), write(closed)), write(X), fail.
ranged(_) :- nl.

cut(Y) :- call_cleanup(( member(X, [1, 2, 3]), Y is X * 2 ), write(closed(Y))), Y > 2, !, nl.

nested :- call_cleanup(call_cleanup(write(a), ( write(b), fail )), write(c)), nl.

thrown :- catch(call_cleanup(true, throw(late)), Ball, writeln(Ball)).

main :- each([0, 1, 2, 3, 0]), ranged(3), cut(_), nested, thrown.
