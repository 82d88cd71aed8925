% Each predicate meets all but one of the conditions of some transformation.
% Reference: swipl

:- expects_dialect(swi).

% A term is used again in place of an equal one, though it was a variable when the call began.
echo(Node, X, Other) :- Node = f(X, Y), Copy = f(X, Y), keep(Copy), Copy = Other.
keep(Node) :- nonvar(Node).

% A range without an end passes the small integers.
three_from(Low, Xs) :- findall(X, ( between(Low, inf, X), ( X >= Low + 2 -> ! ; true ) ), Xs).

% The cells that a search has passed are copied late, and the list is cyclic.
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).
second_rest(List, Start) :- pick(a, List, Rest), Rest = [a|_], !, front(Rest, Start).

drop_at(0, [_|Xs], Xs).
drop_at(N, [X|Xs], [X|Ys]) :- M is N - 1, drop_at(M, Xs, Ys).
dropped(N, List, Start) :- drop_at(N, List, Rest), Rest \== [], !, front(Rest, Start).
front([A, B, C, D|_], [A, B, C, D]).

% A closure is known to be a call of itself.
circular(Goal) :- Goal = call(Goal), call(Goal).

% The addend is too large to become code.
large_sum(Sum) :-
    aggregate_all(sum(X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X
                     +X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X+X),
                  member(X, [1, 2]), Sum).

% Only the other dialects ask for a list.
gathers(Result) :- findall(X, member(X, [1, 2]), Result).

% A cut runs a handler, which binds what the next goal tests.
handled(Flag) :- setup_call_cleanup(true, member(_, [1, 2]), Flag = done), !, Flag == done.

% A goal that one unification wakes runs, though the next rules the clause out.
seat(Row, Seat, State) :- integer(Row), Seat = 12, State = free.
seat(Row, Seat, State) :- integer(Row), Seat = 14, State = taken.
either(X, Y) :- ( X = 1, Y = a ; X = 2, Y = b ).

% But the unifications that open a clause belong to its head.
opening(X, Y) :- X = 1, Y = a.

last_element :-
    setup_call_cleanup(true, member(X, [a, b]), writeln(cleaned)),
    writeln(X),
    fail.
last_element.

main :-
    show(echo(_, 1, leaf)),
    show(three_from(1152921504606846974, _)),
    Cycle = [a, b|Cycle],
    second_rest(Cycle, Start), writeln(Start),
    dropped(2, Cycle, Other), writeln(Other),
    show(circular(other)),
    show(large_sum(_)),
    show(gathers(none)),
    show(handled(_)),
    woken(Seat, State, seat(1, Seat, taken)), var(State),
    woken(X, Y, either(X, Y)),
    woken(X, Y, opening(X, Y)),
    last_element.

show(Goal) :- ( call(Goal) -> print(Goal) ; write(no) ), nl.

woken(X, Y, Goal) :-
    \+ ( freeze(X, ( var(Y) -> writeln(X-unbound) ; writeln(X-Y) )), call(Goal), fail ).
