% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(ordsets)).
:- include('run_checks.inc').

check(is_ordset([a,b])).
check(is_ordset([b,a])).
check(list_to_ord_set([c,a,c], _)).
check(ord_empty(_)).
check(ord_seteq([a], [a])).
check(ord_memberchk(b, [a,b,c])).
check(ord_memberchk(_, [a,b,c])).
check(ord_add_element([a,c], b, _)).
check(ord_add_element([a,c], c, _)).
check(ord_add_element([a,c], d, _)).
check(ord_del_element([a,b,c], b, _)).
check(ord_del_element([a,c], b, _)).
check(ord_selectchk(b, [a,b,c], _)).
check(ord_selectchk(b, _, [a,c])).
check(ord_selectchk(z, [a], _)).
check(ord_subset([a,c], [a,b,c])).
check(ord_subset([a,d], [a,b,c])).
check(ord_disjoint([a,c], [b,d])).
check(ord_intersect([a,c], [b,c])).
check(ord_intersection([a,b,d,f], [b,c,d,e], _)).
check(ord_intersection([a,b,d,f], [b,c,d,e], _, _)).
check(ord_intersection([[a,b,c],[b,c],[c,d]], _)).
check(ord_union([a,b,d,f], [b,c,d,e], _)).
check(ord_union([a,b,d,f], [b,c,d,e], _, _)).
check(ord_union([[c],[a,d],[b,c]], _)).
check(ord_subtract([a,b,d,f], [b,c,d,e], _)).
check(ord_symdiff([a,b,d,f], [b,c,d,e], _)).
