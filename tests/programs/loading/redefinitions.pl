% A program's own predicates win over built-ins and libraries, which keep using the originals.

msort(_, own_msort).
length(_, own_length).
memberchk(_, _) :- fail.
succ(_, own_succ).
forall(_, own_forall).
between(_, _, own_between).
reverse(_, own_reverse).

:- dynamic(last/2).
last(_, own_last).

:- public(visible/1).
visible(X) :- member(X, [1]).

:- meta_predicate(shown(0)).
shown(Goal) :- Goal, writeq(Goal), nl.

check(X) :- msort([b, a], X).
check(X) :- Goal = length([a], X), Goal.
check(X) :- maplist(succ, [1], X).
check(X) :- forall(member(_, []), X).
check(X) :- last([1], X).
check(X) :- subtract([a, b, c], [b], X).
check(X) :- predsort(compare, [c, a, b], X).
check(X) :- aggregate_all(count, member(_, [a, b]), X).
check(X) :- list_to_assoc([b-2, a-1], Assoc), assoc_to_keys(Assoc, X).
check(X) :- numlist(1, 3, X).
check(X) :- sum_list([1, 2], X).
check(X) :- assertz(sum_list(_, own_sum_list)), sum_list([1, 2], X).
check(X) :- clause(visible(1), X).
check(done) :- shown(append([1], [2], _)).

main :- check(Result), writeq(Result), nl, fail.
main.
