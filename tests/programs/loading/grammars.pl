% Reference: gprolog
% Grammar rules and phrase/2,3, with the body visible and arriving at run time.

greeting --> [hello], who.
who --> [world].
who --> "me".
empty --> [].
peek(X), [X] --> [X].
committed --> [a], !, [b].
committed --> [a], [c].
steadfast --> !.
steadfast --> [x].
braces(X) --> { member(X, [1, 2, 3]), X > 1, ! }.
braces(9) --> [].
not_a --> \+ [a], [_].
choice(X) --> ( [a] -> { X = then } ; [b], { X = else } | [c], { X = bar } ).
any(G) --> G.
many(G, [X|Xs]) --> call(G, X), many(G, Xs).
many(_, []) --> [].
item(X) --> [X].

check(L) :- phrase(greeting, L).
check(yes) :- phrase(empty, []).
check(X-R) :- phrase(peek(X), [a, b], R).
check(wrong) :- phrase(committed, [a, c]).
check(wrong) :- phrase(steadfast, [x]).
check(X) :- phrase(braces(X), []).
check(X) :- member(X, [a, b]), phrase(not_a, [X]).
check(X) :- phrase(choice(X), [_]) ; phrase(choice(X), [b]) ; phrase(choice(X), [c]).
check(L) :- phrase(any(([a] ; who)), L).
check(X-R) :- phrase(many(item, X), [1, 2], R).
check(cut_is_local(X)) :- member(X, [1, 2]), phrase(([a], !), [a]).
check(L) :- G = (who, ([x] ; [])), phrase(G, L).
check(E) :- catch(phrase(_, []), error(E, _), true).
check(E) :- catch(phrase(who, foo), error(E, _), true).
check(E) :- catch(phrase(1, []), error(E, _), true).
check(L) :- expand_term((late --> [a], who), Clause), assertz(Clause), phrase(late, L).
check(T) :- expand_term(plain(1), T).

main :- check(Result), writeq(Result), nl, fail.
main.
