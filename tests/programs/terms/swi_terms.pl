% The term built-ins, global variables and records of the swi dialect.
% Reference: swipl

:- expects_dialect(swi).

main :- forall(case(Goal), show(Goal)).

case(arg(_, f(a, b), _)).
case(atom([])).
case(string("a")).
case(atomic("a")).
case(functor([a], _, _)).
case(compound_name_arguments(f(a, b), _, _)).
case(compound_name_arguments(_, f, [a])).
case(compound_name_arity(_, f, 2)).
case(compound_name_arity(a, _, _)).
case(f(X, Y) =@= f(Y, X)).
case(f(X, _) =@= f(X, X)).
case(f(X, X) \=@= f(Y, Y)).
case(\+ (term_singletons(f(X, Y, X), [Z]), Z \== Y)).
case(length([a|b], _)).
case(length(L, L)).
case(sort(0, @>=, [1, 3, 2.0, 3], _)).
case(sort(1, @>, [f(1, a), f(2, b), f(1, c)], _)).
case(sort(1, @>=, [f(1, a), f(2, b), f(1, c)], _)).
case(sort(2, @<, [f(a)], _)).
case(sort(1, @<, [a], _)).
case(sort(0, foo, [a], _)).
case(numbervars(f(X, _, X), 0, _, [singletons(true)])).
case((T = f(a), duplicate_term(T, U), setarg(1, U, b), \+ same_term(T, U))).
case(once((T = f(none), (member(X, [1, 2]), nb_setarg(1, T, g(X, _)), fail ; true)))).
case(((nb_setval(v, f(1)), fail) ; nb_getval(v, _))).
case(((b_setval(v, 2) ; true), b_getval(v, _))).
case((b_setval(w, f(X)), X = 1, b_getval(w, _))).
case((\+ \+ (nb_getval(v, T), nb_setarg(1, T, changed)), nb_getval(v, _))).
case(nb_getval(unset, _)).
case((nb_current(v, _), nb_delete(v), \+ nb_current(v, _))).
case((flag(count, Old, Old + 2), flag(count, Next, Next * 1.5), flag(count, Last, Last))).
case((recordz(k, 1), recorda(k, 0), recordz(k(x), f(_)), recorded(k, _))).
case(recorded(k(y), _)).
case((\+ \+ (recorded(k, 0, Reference), erase(Reference)), recorded(k, _))).
case(recorda(_, a)).
case(erase(a)).
case((freeze(X, fail), X \= 1, del_attrs(X))).

:- include('show.inc').
