% Jobs for the built-ins and libraries of SWI-Prolog.

:- expects_dialect(swi).
:- use_module(library(clpfd)).
:- use_module(library(dcg/basics), [integer//1, blanks//0]).
:- use_module(library(record)).
:- include(harness).

:- record point(x = 0, y = 0).

:- dynamic fact/2.

text(N, String) :- letters(N, Codes), string_codes(String, Codes).

words(N, Words) :- findall(Word, ( between(1, N, I), numbered(w, I, Word) ), Words).

set(N, Set) :- numbers(N, List), sort(List, Set).

graph(N, Graph) :- findall(I-J, ( between(2, N, J), I is J // 2 ), Edges), vertices_edges_to_ugraph([], Edges, Graph).

is_even(X) :- X mod 2 =:= 0.

add(X, Sum0, Sum) :- Sum is Sum0 + X.

put(Key-Value, Assoc0, Assoc) :- put_assoc(Key, Assoc0, Value, Assoc).

insert(Key-Value, Tree0, Tree) :- rb_insert(Tree0, Key, Value, Tree).

push(Key-Value, Heap0, Heap) :- add_to_heap(Heap0, Key, Value, Heap).

job(cleanup, N) :- \+ ( each(N, I), \+ setup_call_cleanup(true, I > 0, true) ).
job(time_limit, N) :- M is N // 10, \+ ( each(M, _), \+ call_with_time_limit(60, true) ).
job(inference_limit, N) :- \+ ( each(N, _), \+ call_with_inference_limit(is_even(2), 1000, _) ).
job(engine_next, N) :- engine_create(X, between(1, inf, X), E), \+ ( each(N, _), \+ engine_next(E, _) ), engine_destroy(E).
job(engine_create, N) :- M is N // 10, \+ ( each(M, _), engine_create(x, true, E), \+ engine_destroy(E) ).
job(findnsols, N) :- start, \+ ( findnsols(10, I, between(1, N, I), _), fail ).
job(aggregate_all, N) :- pairs(N, L), start, aggregate_all(count, member(_, L), _), aggregate_all(max(X, I), member(X-I, L), _).
job(aggregate, N) :- start, \+ ( aggregate(sum(I), ( between(1, N, I), _K is I mod 50 ), _), fail ).
job(distinct, N) :- numbers(N, L), start, \+ ( distinct(X, member(X, L)), fail ).
job(order_by_limit, N) :- numbers(N, L), start, \+ ( limit(N, order_by([desc(X)], member(X, L))), fail ).
job(clause_reference, N) :- \+ ( each(N, I), \+ ( assertz(fact(I, x), R), clause(_, _, R), erase(R) ) ).
job(recorded, N) :- \+ ( each(N, I), \+ recordz(key, f(I)) ), forall(recorded(key, _, R), erase(R)).
job(flag, N) :- \+ ( each(N, _), \+ flag(counter, C, C + 1) ).
job(nb_setval, N) :- \+ ( each(N, I), sample(I, T), \+ ( nb_setval(term, T), nb_getval(term, _) ) ).
job(b_setval, N) :- \+ ( each(N, I), \+ ( b_setval(value, I), b_getval(value, _) ) ).
job(nb_setarg, N) :- T = f(_), nb_setarg(1, T, 0), \+ ( each(N, I), \+ nb_setarg(1, T, g(I)) ).
job(succ_plus, N) :- \+ ( each(N, I), \+ ( succ(J, I), plus(J, _, I) ) ).
job(big_integers, N) :- B is 7 ** 200, \+ ( each(N, I), \+ _ is (B * I + 1) mod (B - I) ).
job(random, N) :- \+ ( each(N, _), \+ ( random_between(1, 9, _), random(_) ) ).
job(random_permutation, N) :- numbers(N, L), start, random_permutation(L, _).
job(attributes, N) :- \+ ( each(N, I), \+ ( put_attr(X, a, I), get_attr(X, a, _), del_attr(X, a) ) ).
job(freeze, N) :- \+ ( each(N, I), \+ ( freeze(X, is_even(2)), X = I ) ).
job(dif, N) :- \+ ( each(N, I), \+ ( dif(X, Y), X = I, Y = 0 ) ).
job(when, N) :- \+ ( each(N, I), \+ ( when(ground(X-Y), true), X = I, Y = 0 ) ).
job(clpfd, N) :- M is N // 10, \+ ( each(M, _), \+ ( [X, Y] ins 1..9, X + Y #= 10, label([X, Y]) ) ).
job(variant, N) :- \+ ( each(N, I), sample(I, A), sample(I, B), \+ A =@= B ).
job(must_be, N) :- \+ ( each(N, I), \+ ( must_be(positive_integer, I), is_of_type(list(atom), [a, b]) ) ).
job(compound_name, N) :- \+ ( each(N, I), sample(I, T), \+ ( compound_name_arguments(T, F, L), compound_name_arguments(_, F, L) ) ).
job(sub_term, N) :- pairs(N, L), start, \+ ( sub_term(X, L), X == none ).
job(mapargs, N) :- \+ ( each(N, I), \+ mapargs(succ, f(I, 1, 2), _) ).
job(sort_on_key, N) :- pairs(N, L), start, sort(1, @>=, L, _).
job(predsort, N) :- numbers(N, L), start, predsort(compare, L, _).
job(sort_atoms, N) :- words(N, L), start, msort(L, _).
job(list_to_set, N) :- numbers(N, L), start, list_to_set(L, _).
job(numlist_sum, N) :- start, numlist(1, N, L), sumlist(L, _), max_member(_, L).
job(clumped, N) :- letters(N, L), start, msort(L, S), clumped(S, _).
job(subtract, N) :- numbers(N, L), start, subtract(L, [1, 2, 3, 4, 5, 6, 7, 8], _).
job(maplist_foldl, N) :- numbers(N, L), start, maplist(succ, L, M), foldl(add, M, 0, _).
job(partition, N) :- numbers(N, L), start, partition(is_even, L, _, _), exclude(is_even, L, _).
job(lambda, N) :- numbers(N, L), start, maplist([X, Y]>>(Y is X + 1), L, _).
job(pairs, N) :- pairs(N, L), start, pairs_keys_values(L, _, _), transpose_pairs(L, T), group_pairs_by_key(T, _).
job(assoc, N) :- pairs(N, L), start, foldl(put, L, t, A), \+ ( member(K-_, L), \+ get_assoc(K, A, _) ).
job(rbtrees, N) :- pairs(N, L), rb_new(E), start, foldl(insert, L, E, T), \+ ( member(K-_, L), \+ rb_lookup(K, _, T) ).
job(heaps, N) :- pairs(N, L), empty_heap(E), start, foldl(push, L, E, H), heap_to_list(H, _).
job(nb_set, N) :- empty_nb_set(S), \+ ( each(N, I), \+ add_nb_set(f(I), S) ).
job(ordsets, N) :- set(N, A), numlist(1, N, B), start, ord_union(A, B, U), ord_subtract(U, B, _), ord_subset(A, U).
job(ugraphs, N) :- start, graph(N, G), transpose_ugraph(G, _), top_sort(G, _).
job(option, N) :- \+ ( each(N, I), \+ option(depth(_), [width(1), depth(I)], 0) ).
job(record, N) :- \+ ( each(N, I), \+ ( make_point([y(I)], P), point_y(P, _) ) ).
job(gensym, N) :- \+ ( each(N, _), \+ gensym(g, _) ).
job(new_atoms, N) :- flag(round, R, R + 1), \+ ( each(N, I), \+ atomic_list_concat([a, R, '_', I], _) ).
job(join_split, N) :- words(N, L), start, atomic_list_concat(L, ' ', A), atomic_list_concat(_, ' ', A).
job(split_string, N) :- words(N, L), atomic_list_concat(L, ', ', A), start, split_string(A, ",", " ", _).
job(string_concat, N) :- \+ ( each(N, I), \+ ( string_concat("item ", I, S), string_length(S, _) ) ).
job(string_chars, N) :- text(N, S), start, string_chars(S, L), string_chars(_, L).
job(string_code, N) :- text(N, S), \+ ( each(N, I), \+ string_code(I, S, _) ).
job(sub_string, N) :- text(N, S), start, \+ ( sub_string(S, _, 1, _, _), fail ).
job(case, N) :- \+ ( each(N, _), \+ ( upcase_atom('North Pier', A), string_lower(A, _) ) ).
job(char_type, N) :- \+ ( each(N, I), C is 97 + I mod 26, \+ ( code_type(C, alpha), char_type(C, to_lower(_)) ) ).
job(normalize_space, N) :- \+ ( each(N, _), \+ normalize_space(atom(_), '  north   pier ') ).
job(atom_number, N) :- \+ ( each(N, _), \+ ( atom_number('1234', _), number_string(_, "2.5") ) ).
job(term_to_atom, N) :- \+ ( each(N, I), sample(I, T), \+ term_string(T, _) ).
job(term_from_text, N) :- \+ ( each(N, _), \+ term_string(_, "box(12, X, 2*3)") ).
job(format_atom, N) :- \+ ( each(N, I), \+ format(atom(_), "~a~t~12|~D", [name, I]) ).
job(with_output_to, N) :- \+ ( each(N, I), \+ with_output_to(string(_), write(I)) ).
job(open_string, N) :- \+ ( each(N, _), \+ ( open_string("a line\n", S), read_line_to_string(S, _), close(S) ) ).
job(read_line, N) :- lines_in_file(N), scratch(read, [], S), \+ ( each(N, _), \+ read_line_to_codes(S, _) ), close(S).
job(read_file, N) :- lines_in_file(N), start, read_file_to_string('sweep.tmp', _, []).
job(dcg_basics, N) :- \+ ( each(N, _), \+ phrase(( blanks, integer(_) ), `  12345`) ).
job(csv, N) :- M is N // 10, \+ ( each(M, _), \+ phrase(csv(_), `a,"b c",12\n`) ).
job(format_time, N) :- \+ ( each(N, I), \+ format_time(atom(_), '%Y-%m-%d %H:%M', I) ).
job(stamp_date_time, N) :- \+ ( each(N, I), \+ stamp_date_time(I, _, 'UTC') ).
job(file_names, N) :- \+ ( each(N, _), \+ ( file_base_name('a/b/c.pl', B), file_name_extension(_, _, B) ) ).
job(exists_file, N) :- M is N // 10, \+ ( each(M, _), exists_file(none) ).
job(statistics, N) :- M is N // 10, \+ ( each(M, _), \+ ( statistics(cputime, _), get_time(_) ) ).
job(many_operators, N) :- words(N, L), start, forall(member(W, L), op(200, xfx, W)), forall(member(W, L), op(0, xfx, W)).
job(garbage_collect, N) :- words(N, L), M is N // 1000, forall(member(W, L), assertz(fact(W, W))), \+ ( each(M, _), \+ garbage_collect ), retractall(fact(_, _)).
job(debug, N) :- \+ ( each(N, I), \+ ( debug(topic, "~w", [I]), assertion(I > 0) ) ).
job(message_to_codes, N) :- M is N // 10, \+ ( each(M, I), \+ print_message(silent, format("~w", [I])) ).
job(load_clauses, N) :- M is N // 10, lines_in_file(M), start, load_files('sweep.tmp', []).
