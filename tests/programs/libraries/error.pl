% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(error)).
:- include('run_checks.inc').

check(type_error(integer, a)).
check(domain_error(positive, 0)).
check(existence_error(file, f)).
check(existence_error(key, k, table)).
check(permission_error(open, file, f)).
check(instantiation_error(_)).
check(uninstantiation_error(a)).
check(representation_error(max_arity)).
check(resource_error(memory)).
check(syntax_error(oops)).
check(E^catch(atom_length(_, _), error(E, context(_, _)), true)).
check(must_be(integer, 1)).
check(must_be(integer, a)).
check(must_be(integer, _)).
check(must_be(positive_integer, 0)).
check(must_be(positive_integer, a)).
check(must_be(nonneg, -1)).
check(must_be(nonneg, 1.0)).
check(must_be(atom, "s")).
check(must_be(atomic, f(x))).
check(must_be(callable, 3)).
check(must_be(var, a)).
check(must_be(nonvar, _)).
check(must_be(ground, f(_))).
check(must_be(boolean, maybe)).
check(must_be(between(1, 3), 4)).
check(must_be(between(1, 3), 2.0)).
check(must_be(between(1.0, 3.0), 2)).
check(must_be(between(1.0, 3.0), a)).
check(must_be(between(1, inf), 99)).
check(must_be(oneof([a,b]), c)).
check(must_be(list, [a|_])).
check(must_be(list, [a|b])).
check(must_be(list, foo)).
check(must_be(list(integer), [1,a])).
check(must_be(list(integer), [1,_])).
check(must_be(list(integer), foo)).
check(must_be(list_or_partial_list, [a|_])).
check(must_be(list_or_partial_list, [a|b])).
check(must_be(pair, a)).
check(must_be(chars, [a,1])).
check(must_be(codes, abc)).
check(must_be(text, 1)).
check(must_be(no_such_type, 1)).
check(is_of_type(list(atom), [a,b])).
check(is_of_type(negative_integer, 0)).
check(is_of_type(text, "s")).
