% Terms that are built late, or not at all, must not show it when another term is changed.
% Reference: swipl

bump(State) :- arg(1, State, Old), New is Old + 1, nb_setarg(1, State, New).

% Every answer has the same output.
tally(count(0), List) :- member(_, List).
tally_by_clauses(count(0)) :- ( true ; true ; true ).
tally_by_range(Last, count(0)) :- between(1, Last, _).
tallies(Goal, State, Counts) :- findall(N, ( call(Goal), bump(State), arg(1, State, N) ), Counts).

% Each element is a term of its own, and the answers share those before the one taken.
counters([], []).
counters([N|Ns], [count(N)|Counters]) :- counters(Ns, Counters).
take(X, [X|Xs], Xs).
take(X, [Y|Ys], [Y|Zs]) :- take(X, Ys, Zs).

% A part is one term, however often it is named.
named_twice(N, Left-Right) :- Both = box(count(N)), Both = box(Left), Both = box(Right), bump(Left).

% Two outputs hold one term.
twins(N, One, box(One)) :- One = count(N).
twins_later(N, box(One), Other) :- Other = One, One = count(N).

% A term that has been matched may change before it is matched again.
reread(State, Before-After) :- State = count(Before), bump(State), State = count(After).
retried(State, Before-After) :- State = count(Before), ( bump(State), fail ; State = count(After) ).

% A closure that is also changed is one term.
count(N, N).
call_and_bump([], _).
call_and_bump([N|Ns], Closure) :- call(Closure, N), bump(Closure), call_and_bump(Ns, Closure).
same_as(Term, Term).

% A list that is changed between answers is searched as it then is.
seek_after_change(List, X-Rest) :- take(X, List, Others), nb_setarg(1, Others, 9), take(9, Others, Rest).

show(Term) :- print(Term), nl.

main :-
    between(1, 2, N),
    tallies(tally(A, [a, b, c]), A, Tally), show(Tally),
    findall(M, ( tally_by_clauses(B), bump(B), arg(1, B, M) ), ByClauses), show(ByClauses),
    findall(M, ( tally_by_range(3, C), bump(C), arg(1, C, M) ), ByRange), show(ByRange),
    counters([N, N, N], Counters), Counters = [First|_], bump(First), show(Counters),
    findall(Rest, ( take(_, Counters, Rest), Rest = [Next|_], bump(Next) ), Rests), show(Rests),
    named_twice(N, Named), show(Named),
    twins(N, D, Box), bump(D), show(Box),
    twins_later(N, Later, E), bump(E), show(Later),
    reread(count(N), Reread), show(Reread),
    retried(count(N), Retried), show(Retried),
    length(Ns, 3), call_and_bump(Ns, count(N)), show(Ns),
    length(Same, 2), maplist(same_as(count(N)), Same), Same = [F|_], bump(F), show(Same),
    numlist(N, 3, Numbers), once(seek_after_change(Numbers, Found)), show(Found),
    fail.
main.
