% No reference system has these: the answers follow from the definitions.
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(ugraphs)).
:- use_module(library(assoc)).
:- use_module(library(samsort)).
:- include('run_checks.inc').

check(samsort(@>=, [1,3,1,2], _)).
check(nonmember(d, [a,b])).
check(non_member(a, [a,b])).
check(substitute(a, [a,b,a,_], z, _)).
check(transpose([[1,2,3],[4,5,6]], _)).
check(transpose([[1,2],[3]], _)).
check(subseq([a,b], _, _)).
check(same_length(_, _, 2)).
check(nth(2, [a,b,c], _, _)).
check(no_doubles([a,b,a])).
check(remove_duplicates([b,a,b], _)).
check(remove_dups([b,a,b], _)).
check(clumps([a,a,b,a], _)).
check(keys_and_values([a-1,b-2], _, _)).
check(scanlist(plus, [1,2,3], 0, _)).
check(ord_member(b, [a,b])).
check(ord_nonmember(b, [a,c])).
check(ord_setproduct([a,b], [1,2], _)).
check((Next-Previous)^(list_to_assoc([a-1,c-2,e-3], A), get_next_assoc(b, A, Next, _), get_prev_assoc(e, A, Previous, _))).
check(symmetric_closure([a-[b],b-[]], _)).
check(min_path(a, e, [a-[b,c],b-[d],c-[e],d-[e],e-[a]], _, _)).
check(min_path(a, a, [a-[b],b-[a]], _, _)).
check(min_path(b, a, [a-[b],b-[]], _, _)).
check(min_path(z, z, [a-[]], _, _)).
check(min_paths(a, [a-[b,c],b-[c,d],c-[],d-[],e-[a]], _)).
check(X^if(member(X, [1,2]), true, X = none)).
check(X^if(fail, true, X = none)).
check(bb_get(absent, _)).
check((bb_put(key, 1), bb_update(key, _, 2), bb_delete(key, _), \+ bb_get(key, _))).
check((X-Y)^(create_mutable(1, M), ( update_mutable(2, M), fail ; get_mutable(X, M) ),
             update_mutable(3, M), get_mutable(Y, M))).
check(get_mutable(_, plain)).
check((unknown(_, fail), prolog_flag(unknown, _, error))).
