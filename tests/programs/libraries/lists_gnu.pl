% Reference: gprolog
:- include('run_checks.inc').

check(delete([a,f(1),_,f(_),a], a, _)).
check(delete([f(1),f(2)], f(_), _)).
check(subtract([f(_),b], [f(1)], _)).
check(sublist(_, [a,b,c])).
check(prefix(_, [a,b])).
check(suffix(_, [a,b])).
check(permutation([a,b,c], _)).
check(nth(_, [a,b], _)).
check(nth(2, [a,b], _)).
check(nth1(a, [a], _)).
check(nth0(-1, [a], _)).
check(last([a,b], _)).
check(reverse(_, [a,b])).
check(flatten([a,[[]],[b|_]], _)).
check(sum_list([1,2.5], _)).
check(max_list([1,3,2], _)).
check(min_list([], _)).
check(maplist(succ, [1,2], _)).
check(maplist(atom_length, [ab,c], _)).
