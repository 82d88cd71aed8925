% Type tests, and taking terms apart.
% Reference: gprolog

main :-
    forall(type(Type), show_members(Type)),
    forall(case(Goal), show(Goal)).

type(Type) :-
    member(Type, [var, nonvar, atom, number, integer, float, atomic, compound, callable, is_list,
                  list, partial_list, list_or_partial_list, ground, acyclic_term]).

show_members(Type) :-
    findall(Term, (member(Term, [_, a, [], 1, 2.5, f(_), [a], [a|_], [a|b]]), call(Type, Term)), Terms),
    numbervars(Terms, 0, _),
    writeq(Type-Terms), nl.

case(functor(f(a, b), _, _)).
case(functor([a], _, _)).
case(functor(1.5, _, _)).
case(functor(_, f, 2)).
case(functor(_, '.', 2)).
case(functor(_, 1.5, 0)).
case(functor(_, _, 1)).
case(functor(_, f(a), 1)).
case(functor(_, 1.5, 1)).
case(functor(_, f, a)).
case(functor(_, f, -1)).
case(arg(2, f(a, b), _)).
case(arg(2, [a|b], _)).
case(arg(0, f(a), _)).
case(arg(2, f(a), _)).
case(arg(_, f(a), _)).
case(arg(1, _, _)).
case(arg(a, f(a), _)).
case(arg(1, a, _)).
case(arg(-1, f(a), _)).
case(f(a, _) =.. _).
case(1 =.. _).
case(_ =.. [f, X, X]).
case(_ =.. ['.', a, []]).
case(_ =.. [1.5]).
case(_ =.. []).
case(_ =.. [f|_]).
case(_ =.. [f|a]).
case(_ =.. [_, a]).
case(_ =.. [f(a)]).
case(_ =.. [f(a), b]).
case(_ =.. [1, b]).
case(f(a) =.. foo).
case(copy_term(f(X, _, X, 1.5), _)).
case(f(X, X) \= f(a, b)).
case(f(X, X) \= f(a, _)).
case(unify_with_occurs_check(f(X, Y), f(g(Y), g(X)))).
case(unify_with_occurs_check(f(_, Y), f(g(Y), g(_)))).
case(subsumes_term(f(_, _), f(X, X))).
case(subsumes_term(f(X, X), f(_, _))).
case(subsumes_term(X, f(X))).
case(subsumes_term(g(X), g(X))).
case(subsumes_term(f(X, Y), f(Y, X))).
case(term_variables(f(X, g(_, X), _), _)).
case(term_variables(f(_), _, tail)).
case(term_variables(f(_), a)).
case(numbervars(f(X, _, X), 25, _)).
case(numbervars(f(_), a, _)).
case(numbervars(f(_), 0, a)).
case(length([a, b], _)).
case(length([a|_], 3)).
case(length([a, b|_], 1)).
case(length([a|b], _)).
case(length(_, -1)).
case(length([a], a)).
case(once((length([a|_], N), N > 2))).
case((T = f(a), setarg(1, T, g(b)))).
case((T = f(a), \+ \+ setarg(1, T, b))).
case(once((T = f(a), (setarg(1, T, b, false), fail ; true)))).
case(setarg(2, f(a), b)).
case(setarg(1, a, b)).
case(setarg(1, f(a), g(b), false)).
case(setarg(1, f(a), b, maybe)).
case(\+ \+ (term_ref(f(X), R), term_ref(T, R), T == f(X))).
case(\+ \+ (term_hash(f(a, [1.5]), H), term_hash(f(a, [1.5]), H), \+ term_hash(f(b, [1.5]), H))).
case(\+ \+ (term_hash(f(g(a)), 2, 100, H), term_hash(f(g(_)), 2, 100, H), H < 100)).
case(term_hash(f(_), _)).
case(names(name_singleton_vars(f(X, _, X)))).
case(names(name_query_vars(['Left' = _, b = 1], _))).
case(names(bind_variables(f(_, _, _), [from(1), exclude(['C' = c, g('$VAR'(3))])]))).
case(names(bind_variables(f(_, _), [namevars, from(25)]))).
case(bind_variables(_, [wrong])).

% Shows the terms that a goal binds variables to, without their being taken for names.
names(Goal) :-
    \+ \+ ( Goal, term_variables(Goal, Free), maplist(=(free), Free), write_canonical(Goal), nl ).

:- include('show.inc').
