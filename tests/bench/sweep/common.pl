% Jobs for the built-ins that GNU Prolog and SWI-Prolog share.

:- include(harness).

:- dynamic(fact/2).
:- dynamic(rule/2).

facts(N) :- retractall(fact(_, _)), forall(between(1, N, I), assertz(fact(I, name(I)))).

step(_).

job(call, N) :- Goal =.. [step, 1], \+ ( each(N, _), \+ call(Goal) ).
job(call_conjunction, N) :- Goal =.. [',', step(1), ( fail ; step(2) )], \+ ( each(N, _), \+ call(Goal) ).
job(catch_throw, N) :- \+ ( each(N, I), \+ catch(throw(ball(I)), ball(_), true) ).
job(catch_error, N) :- \+ ( each(N, I), \+ catch(atom_length(f(I), _), error(_, _), true) ).
job(findall, N) :- start, findall(f(I, _), between(1, N, I), _).
job(bagof, N) :- pairs(N, Pairs), start, \+ ( bagof(I, member(_-I, Pairs), _), fail ).
job(setof, N) :- pairs(N, Pairs), start, setof(X, I^member(X-I, Pairs), _).
job(assertz, N) :- retractall(fact(_, _)), \+ ( each(N, I), \+ assertz(fact(I, name(I))) ).
job(asserta, N) :- retractall(fact(_, _)), \+ ( each(N, I), \+ asserta(fact(I, name(I))) ).
job(assert_rule, N) :- retractall(rule(_, _)), \+ ( each(N, I), \+ assertz((rule(I, X) :- step(X), X = I)) ).
job(retract, N) :- facts(N), \+ ( each(N, I), \+ retract(fact(I, _)) ).
job(retract_first, N) :- facts(N), \+ ( each(N, _), \+ retract(fact(_, _)) ).
job(retractall, N) :- facts(N), start, retractall(fact(_, _)).
job(clause, N) :- facts(N), \+ ( each(N, I), \+ clause(fact(I, _), _) ).
job(current_predicate, N) :- \+ ( each(N, _), \+ current_predicate(step/1) ).
job(predicate_property, N) :- \+ ( each(N, I), \+ predicate_property(fact(I, _), (dynamic)) ).
job(evaluate_term, N) :- E =.. [+, 1, 2 * 3.5], \+ ( each(N, _), \+ _ is E ).
job(float_functions, N) :- \+ ( each(N, I), \+ _ is truncate(sqrt(I) + sin(I) * log(I)) ).
job(compare, N) :- numbers(N, A), numbers(N, B), start, compare(=, A, B).
job(unify, N) :- pairs(N, A), pairs(N, B), start, A = B.
job(occurs_check, N) :- \+ ( each(N, I), sample(I, T), \+ unify_with_occurs_check(f(X, X), f(T, _)) ).
job(subsumes_term, N) :- \+ ( each(N, I), sample(I, T), sample(_, G), \+ subsumes_term(G, T) ).
job(ground, N) :- pairs(N, Pairs), start, ground(Pairs).
job(functor_arg, N) :- \+ ( each(N, I), \+ ( functor(T, f, 5), arg(3, T, I), functor(T, _, _) ) ).
job(univ, N) :- \+ ( each(N, I), sample(I, T), \+ ( T =.. L, _ =.. L ) ).
job(copy_term, N) :- \+ ( each(N, I), sample(I, T), \+ copy_term(T, _) ).
job(copy_large_term, N) :- findall(f(I, _), between(1, N, I), L), start, copy_term(L, _).
job(term_variables, N) :- length(L, N), start, term_variables(L, _).
job(numbervars, N) :- length(L, N), start, numbervars(L, 0, _).
job(term_hash, N) :- \+ ( each(N, I), \+ term_hash(point(I, north, [a, b]), _) ).
job(setarg, N) :- T =.. [f, 0], \+ ( each(N, I), \+ setarg(1, T, I) ).
job(sort, N) :- numbers(N, L), start, sort(L, _).
job(msort, N) :- pairs(N, L), start, msort(L, _).
job(keysort, N) :- pairs(N, L), start, keysort(L, _).
job(length, N) :- start, length(L, N), length(L, _).
job(append_reverse, N) :- numbers(N, L), start, append(L, L, M), reverse(M, _).
job(nth_last, N) :- numbers(N, L), start, nth1(N, L, _), last(L, _).
job(memberchk, N) :- pairs(N, L), start, \+ memberchk(none-_, L).
job(sum_max, N) :- numbers(N, L), start, sum_list(L, _), max_list(L, _).
job(select_delete, N) :- numbers(N, L), start, \+ select(none, L, _), delete(L, 7919, _).
job(flatten, N) :- findall([I, [I]], between(1, N, I), L), start, flatten(L, _).
job(atom_codes, N) :- \+ ( each(N, _), \+ ( atom_codes(example, L), atom_codes(_, L) ) ).
job(atom_chars, N) :- \+ ( each(N, _), \+ ( atom_chars(example, L), atom_chars(_, L) ) ).
job(char_code, N) :- \+ ( each(N, I), C is 97 + I mod 26, \+ ( char_code(A, C), atom_length(A, _) ) ).
job(atom_concat, N) :- \+ ( each(N, _), \+ ( atom_concat(north, pier, A), atom_concat(_, pier, A) ) ).
job(sub_atom, N) :- \+ ( each(N, _), \+ sub_atom(haystack_with_needle, _, _, _, needle) ).
job(number_codes, N) :- \+ ( each(N, I), \+ ( number_codes(I, L), number_codes(_, L) ) ).
job(float_codes, N) :- \+ ( each(N, I), F is I / 7.0, \+ ( number_codes(F, L), number_codes(_, L) ) ).
job(current_op, N) :- \+ ( each(N, _), \+ current_op(_, _, mod) ).
job(op, N) :- \+ ( each(N, I), Priority is 200 + I mod 7, \+ op(Priority, xfx, between_them) ).
job(prolog_flag, N) :- \+ ( each(N, _), \+ current_prolog_flag(double_quotes, _) ).
job(phrase, N) :- letters(N, L), start, phrase(anything, L).
job(write, N) :- scratch(write, [], S), \+ ( each(N, I), sample(I, T), \+ write(S, T) ), close(S).
job(writeq, N) :- scratch(write, [], S), \+ ( each(N, I), sample(I, T), \+ writeq(S, T) ), close(S).
job(print, N) :- scratch(write, [], S), \+ ( each(N, I), sample(I, T), \+ print(S, T) ), close(S).
job(write_term, N) :- scratch(write, [], S), \+ ( each(N, I), sample(I, T), \+ write_term(S, T, [quoted(true), ignore_ops(true)]) ), close(S).
job(portray_clause, N) :- scratch(write, [], S), M is N // 10, \+ ( each(M, I), sample(I, T), \+ portray_clause(S, (T :- a, b)) ), close(S).
job(format, N) :- scratch(write, [], S), \+ ( each(N, I), \+ format(S, '~a ~d ~2f ~w~n', [name, I, 2.5, f(x)]) ), close(S).
job(put_char, N) :- scratch(write, [], S), \+ ( each(N, _), \+ ( put_char(S, a), nl(S) ) ), close(S).
job(put_byte, N) :- scratch(write, [type(binary)], S), \+ ( each(N, _), \+ put_byte(S, 7) ), close(S).
job(get_char, N) :- lines_in_file(2000), scratch(read, [], S), \+ ( each(N, _), \+ ( peek_char(S, _), get_char(S, _) ) ), close(S).
job(get_byte, N) :- lines_in_file(2000), scratch(read, [type(binary)], S), \+ ( each(N, _), \+ get_byte(S, _) ), close(S).
job(read, N) :- lines_in_file(N), scratch(read, [], S), \+ ( each(N, _), \+ read(S, _) ), close(S).
job(open_close, N) :- lines_in_file(1), M is N // 10, \+ ( each(M, _), scratch(read, [], S), \+ close(S) ).
job(stream_property, N) :- \+ ( each(N, _), current_output(S), \+ stream_property(S, mode(_)) ).
job(set_output, N) :- \+ ( each(N, _), current_output(S), \+ set_output(S) ).

anything --> [].
anything --> [_], anything.
