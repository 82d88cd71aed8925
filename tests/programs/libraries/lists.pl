% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(lists)).
:- include('run_checks.inc').

shorter(Xs, Ys) :- length(Xs, X), length(Ys, Y), X =< Y.
by_length(Order, Xs, Ys) :- length(Xs, X), length(Ys, Y), compare(Order, X, Y).
never(_, _, _) :- fail.

check(append(_, _, [a,b])).
check(append([[a],[],[b,c]], _)).
check(append([_,_], [a,b])).
check(append(foo, _)).
check(member(_, [a,b,a])).
check(memberchk(f(_), [a,f(1),f(2)])).
check(memberchk(a, _)).
check(select(_, [a,b,c], _)).
check(select(x, _, [a,b])).
check(select(a, [a,b,a], z, _)).
check(selectchk(a, [b,a,a], _)).
check(selectchk(a, [b,a,a], z, _)).
check(delete([a,f(1),_,f(2),b], f(_), _)).
check(reverse([1,2,3], _)).
check(reverse(_, [1,2,3])).
check(permutation([a,b,c], _)).
check(permutation(_, [a,b])).
check(flatten([a,[b,[],[c,_]],d], _)).
check(flatten(a, _)).
check(prefix(_, [a,b])).
check(nextto(_, _, [1,2,3])).
check(last([1,2,3], _)).
check(last([], _)).
check(same_length([a,b], _)).
check(proper_length([a,b], _)).
check(proper_length([a|_], _)).
check(nth0(_, [a,b], _)).
check(nth1(_, [a,b,a], a)).
check(nth0(2, [a,b], _)).
check(nth1(0, [a,b], _)).
check(nth1(3, _, x)).
check(nth0(a, [a], _)).
check(nth0(_, [a,b,c], _, _)).
check(nth1(2, _, x, [a,b])).
check(nth1(2, [a,b,c], _, _)).
check(sum_list([1,2,3.5], _)).
check(sum_list([], _)).
check(sum_list([a], _)).
check(sumlist([1,2], _)).
check(max_list([1,7,3], _)).
check(min_list([4,2.5,3], _)).
check(max_list([], _)).
check(numlist(-1, 3, _)).
check(numlist(2, 1, _)).
check(numlist(1, a, _)).
check(numlist(_, 3, _)).
check(max_member(_, [a,f(x),3,"s"])).
check(min_member(_, [a,f(x),3,"s"])).
check(max_member(shorter, _, [[a],[b,c],[d,e],[]])).
check(min_member(shorter, _, [[a],[b,c],[d]])).
check(is_set([a,b,_,_])).
check(is_set([a,b,a])).
check(list_to_set([b,a,X,b,1,1.0,X,_,a], _)).
check(clumped([a,a,b,a,c,c,c], _)).
check(subtract([a,b,c,a], [a], _)).
check(intersection([a,b,c,a], [c,a], _)).
check(union([a,b,c], [c,d,a], _)).
check(subset([c,a], [a,b,c])).
check(subset([d], [a,b,c])).
check(predsort(by_length, [[a,b],[c],[d,e],[],[f],[g,h,i],[j,k]], _)).
check(predsort(compare, [5,3,9,1,3,7,2,8,5,4,6], _)).
check(predsort(compare, [], _)).
check(predsort(never, [a,b], _)).
