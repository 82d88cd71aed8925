% Terms that change in place. Only a variable named State may be assigned to.

:- mode(add_up(+numbers, +state, -number)).
add_up([], state(Sum, _), Sum).
add_up([X|Xs], State, Sum) :- State = state(Old, _), New is Old + X, setarg(1, State, New), add_up(Xs, State, Sum).

:- mode(count_all(+numbers, -number)).
count_all(Xs, N) :-
    State = state(0, 0),
    (   member(X, Xs), arg(1, State, Old), New is Old + X, nb_setarg(1, State, New), fail
    ;   State = state(N, _)
    ).

:- mode(twins(+state, -node)).
twins(state(X, Y), f(State, Other)) :- State = state(X, Y), Other = state(X, Y), setarg(2, State, 9).

:- mode(aliased(+state, +state, -node)).
aliased(State, Other, f(X, Y)) :- State = Other, setarg(1, State, 9), arg(1, State, X), arg(1, Other, Y).

:- mode(passed(+number, -node)).
passed(X, Node) :- doubled(state(X, Y), Y, Node), Node = f(State, _), setarg(1, State, 9).
doubled(Term, 0, f(Left, Right)) :- ( Term = state(0, _) -> Left = Term ; Left = Term ), Right = Term.

:- mode(renamed(+state, +number, -number)).
renamed(State, N, X) :- State = state(X, _), setarg(1, State, N).

:- mode(boxed(+numbers, -node)).
boxed(Xs, f(Box, Y)) :- State = state(0, Xs), Box = g(state(0, Xs)), same(Box, State), setarg(1, State, 9), Box = g(Y).
same(Box, Part) :- Box = g(Part).

:- mode(within(-anything, -node)).
within(X, f(State)) :- State = state(X, 0), setarg(1, State, 9).

:- mode(states(+numbers, -node)).
states(Xs, f(Y, States)) :- each_state(Xs, States), member(State, States), nb_setarg(1, State, 9), States = [Y|_].
each_state([], []).
each_state([X|Xs], [state(X, 0)|States]) :- each_state(Xs, States).

:- mode(tallies(+numbers, -node)).
tallies(Xs, f(Counts)) :- findall(N, ( tally(State, Xs), arg(1, State, Old), N is Old + 1, nb_setarg(1, State, N) ), Counts).
tally(state(0, 0), Xs) :- member(_, Xs).

:- mode(unnamed(+number, -node)).
unnamed(X, f(Left, State)) :- Both = g(state(X, 0)), Both = g(Left), Both = g(State), setarg(1, State, 9).

:- mode(reread(+state, -node)).
reread(State, f(X, Y)) :- State = state(X, _), ( nb_setarg(1, State, 9), fail ; State = state(Y, _) ).

% The compiler has to follow these terms to their changes.
:- mode(from_global(+number, -node)).
from_global(X, f(Y)) :- b_setval(held, state(1, 2)), b_getval(held, State), setarg(1, State, X), b_getval(held, state(Y, _)).

:- mode(from_argument(+number, -node)).
from_argument(X, Row) :- Row = g(state(1, 2), state(3, 4)), arg(2, Row, State), nb_setarg(1, State, X).

:- mode(from_closure(+numbers, -node)).
from_closure(Xs, f(States)) :- maplist(as_state, Xs, States), maplist(cleared(9), States).
as_state(_, state(1, 2)).
cleared(X, State) :- setarg(1, State, X).

:- mode(from_fold(+numbers, -node)).
from_fold(Xs, State) :- foldl(stored_in, Xs, state(1, 2), State).
stored_in(X, State, State) :- nb_setarg(1, State, X).

:- mode(from_bag(+numbers, -node)).
from_bag(Xs, f(Sorted)) :-
    findall(X-state(1, 2), member(X, Xs), Pairs), keysort(Pairs, Sorted), Sorted = [_-State|_], setarg(1, State, 9).

:- mode(from_parts(+number, -node)).
from_parts(X, f(Parts)) :- Box = g(state(1, 2)), Box =.. Parts, Parts = [_|Rest], member(State, Rest), setarg(1, State, X).

:- mode(from_goal(+number, -node)).
from_goal(X, f(Y)) :- as_state(X, State), Goal =.. [cleared, X, State], call(Goal), arg(1, State, Y).
