% SICStus Prolog's sorts that keep duplicates.

:- module(samsort, [samsort/2, samsort/3, samkeysort/2]).

:- meta_predicate samsort(2, +, -).

%! samsort(+List, -Sorted)
%  The same as msort/2.
samsort(List, Sorted) :-
    msort(List, Sorted).

%! samsort(:AtMost, +List, -Sorted)
%  A stable sort in which call(AtMost, X, Y) compares as @=< does.
samsort(AtMost, List, Sorted) :-
    predsort(never_equal(AtMost), List, Sorted).

never_equal(AtMost, Order, X, Y) :-
    (   call(AtMost, X, Y)
    ->  Order = (<)
    ;   Order = (>)
    ).

%! samkeysort(+Pairs, -Sorted)
%  The same as keysort/2.
samkeysort(Pairs, Sorted) :-
    keysort(Pairs, Sorted).
