% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(pairs)).
:- include('run_checks.inc').

check(pairs_keys_values([a-1,b-2], _, _)).
check(pairs_keys_values(_, [a,b], [1,2])).
check(pairs_keys_values(_, _, [1,2])).
check(pairs_keys([a-1,b-2], _)).
check(pairs_values([a-1,b-2], _)).
check(group_pairs_by_key([a-1,a-2,b-3,a-4], _)).
check(group_pairs_by_key([], _)).
check(transpose_pairs([a-2,b-1,c-2], _)).
check(map_list_to_pairs(atom_length, [abc,d], _)).
