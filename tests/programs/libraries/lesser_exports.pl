% Reference: swipl
% The rarer exports and options of the libraries.
:- expects_dialect(swi).
:- use_module(library(pcre)).
:- use_module(library(memfile)).
:- use_module(library(utf8)).
:- use_module(library(pure_input)).
:- use_module(library(http/json)).

show(Term, Goal) :-
    (   catch(Goal, error(Formal, _), functor(Formal, Error, _))
    ->  ( var(Error) -> \+ \+ ( numbervars(Term, 0, _), print(Term) ) ; print(Error) )
    ;   write(failed)
    ),
    nl.

count(Old, New, Before, After) :- integer(Old), New is Old + 1, After is Before + 1.

where(Count) --> "a\nb", lazy_list_character_count(Count), "c".

case(P, ( ht_new(T), foreach(between(1, 3, X), ht_put(T, X, X)), ht_pairs(T, P) )).
case(X-Y-C, copy_term([X], f(X, g(Y)), _, C)).
case(L, sort([1, 2], @>=, [a(f(x, 1)), b(f(y, 2))], L)).
case(L, sort(age, @<, [p{age: 9}, p{age: 3}], L)).
case(L, sort(size, @<, [p{age: 9}, p{age: 3}], L)).
case(V, option(depth(V), o{depth: 2})).
case(O, meta_options(==(goal), m:[goal(g), size(1)], O)).
case(S, dedent_lines("  a\n\tb", S, [])).
case(S, dedent_lines("        a\n\t b", S, [tab(8)])).
case(S, dedent_lines("| a\n|  b", S, [chars("| ")])).
case(S, interpolate_string("{A} and {B,none} {c}", S, ['A'=1], [])).
case(G, term_subsumer(f(a, a, b), f(c, c, b), G)).
case(S-U, term_factorized(f(g(a), g(a)), S, U)).
case(T-N, foldsubterms(count, f(1, g(2)), T, 0, N)).
case(S, ( Part = g(X, _), sub_term_shared_variables(Part, f(X, Part), S) )).
case(T, varnumbers(f('$VAR'(1), '$VAR'(30), '$VAR'(30)), 1, T)).
case(C-R, phrase(utf8_codes(C), [195, 169], R)).
case(B, string_bytes("a😀", B, utf16le)).
case(N-T, '$skip_list'(N, [a, b|c], T)).
case(x, rb_size(none, _)).
case(x, rb_update(_, a, 1, _)).
case(P, ( open_string("a\nbc", S), phrase_from_stream(where(P), S) )).
case(C, ( open_string("ab", S), stream_to_lazy_list(S, L), \+ L = [0'x|_], L = [_, C] )).
case(N, numbervars(f(_, X, X), 0, N, [singletons])).
case(N, ( freeze(X, true), numbervars(f(X, _), 0, N, [attvar(skip)]) )).
case(N, ( freeze(X, true), numbervars(f(X, _), 0, N, []) )).
case(N, write_length(f(long), N, [max_length(3)])).
case(D, re_matchsub("(?<n_I>\\d+)(?<w_A>[a-z]+)", "12ab", D, [])).
case(x, ( re_compile("b", R, [anchored(true)]), re_match(R, "ab") )).
case(S, re_replace("B", "x", "ab", S, [caseless(true)])).
case(A, ( new_memory_file(F), insert_memory_file(F, 0, abcd), delete_memory_file(F, 1, 2), memory_file_to_atom(F, A) )).
case(I, uri_iri('http://h/%C3%A9', I)).
case(T, parse_time('2006-W49-5T00:00:00Z', T)).
case(A, format_time(atom(A), '%3f', 100000.9)).
case(x, is_json_term(json([a = f(x)]))).
case(x, current_predicate(where//1)).
case(V, ( create_prolog_flag(level, 1, [type(integer)]), catch(set_prolog_flag(level, high), _, true), current_prolog_flag(level, V) )).
case(V, ( create_prolog_flag(fixed, 1, [access(read_only)]), set_prolog_flag(fixed, 2), V = set )).

main :-
    forall(case(Term, Goal), show(Term, Goal)).
