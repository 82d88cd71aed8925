% Sorting, and gathering solutions.
% Reference: gprolog

main :-
    forall(case(Goal), show(Goal)),
    forall(member(Kind, [integer, float, atom, pair, nested, list, mixed]), check_sorts(Kind)).

case(sort([c, 1, f(x), b, 2.0, _, c, 1, [a]], _)).
case(msort([c, 1, c, 1], _)).
case(keysort([b-1, a-2, b-0, a-1], _)).
case(sort([a|_], _)).
case(sort([a|b], _)).
case(sort([b, a], a)).
case(keysort([a], _)).
case(keysort([_], _)).
case(keysort([a-1], [b])).
case((L = [c, a, b, a], sort(L))).
case((L = [c, a, b, a], msort(L))).
case((L = [b-1, a-2, b-0], keysort(L))).
case(bagof(X, member(X, [b, a, b]), _)).
case(setof(X, member(X, [b, a, b]), _)).
case(bagof(X, member(X, []), _)).
case(bagof(X, member(X-_, [1-b, 2-a, 3-b]), _)).
case(bagof(X, Y^member(X-Y, [1-b, 2-a, 3-b]), _)).
case(setof(X, Y^member(t(X, Y, _, _), [t(2, a, k, 1), t(1, b, k, 1), t(3, c, j, 2)]), _)).
case(bagof(X, (X = Y ; X = _ ; Y = 1), _)).
case(bagof(X, shape(X, _), _)).
case(setof(K-Xs, setof(X, member(X-K, [2-a, 1-b, 1-a]), Xs), _)).
case(bagof(_, _, _)).
case(bagof(_, _^_, _)).
case(setof(_, 1, _)).
case(bagof(_, true, a)).

shape(1, f(X, X)).
shape(2, g(_, _)).
shape(3, f(Y, Y)).
shape(4, g(_, _)).

% Each kind of key takes another path through the sort.
check_sorts(Kind) :-
    findall(Key-I, (between(1, 300, I), N is I * 7919 mod 101 - 50, key(Kind, N, Key)), Pairs),
    findall(Key, member(Key-_, Pairs), Keys),
    keysort(Pairs, ByKey),
    msort(Pairs, ByBoth),
    msort(Keys, Sorted),
    sort(Keys, Set),
    length(Set, Size),
    ( ByKey == ByBoth, ascending(ByBoth), ascending(Set) -> Verdict = ordered ; Verdict = wrong ),
    nth(100, Sorted, Sample),
    writeq(Kind-Verdict-Size-Sample), nl.

key(integer, N, N).
key(float, N, Key) :- Key is N / 4.0.
key(atom, N, Key) :- number_codes(N, Codes), atom_codes(Key, [0'p, 0'r, 0'e, 0'f, 0'i, 0'x|Codes]).
key(pair, N, High-Low) :- High is N // 10, Low is -N mod 10.
key(nested, N, f([g(Atom)], N)) :- Class is N mod 3, key(atom, Class, Atom).
key(list, N, [Name, Class|Rest]) :-
    I is N mod 2 + 1, nth(I, [long_name_b, long_name_a], Name),
    Class is N mod 3,
    Length is N mod 5, length(Rest, Length), maplist(=(x), Rest).
key(mixed, N, Key) :- I is N mod 4 + 1, nth(I, [integer, float, atom, pair], Kind), key(Kind, N, Key).

ascending([_]).
ascending([A, B|Rest]) :- A @< B, ascending([B|Rest]).

:- include('show.inc').
