% No reference system has these: the answers follow from the definitions.
:- use_module(library(edcg)).
:- include('run_checks.inc').

acc_info(out, X, List, Rest, List = [X|Rest]).
acc_info(stack, X, Below, [X|Below], true).
edcg:acc_info(total, X, Old, New, New is Old + X, 100, _).
pass_info(factor, 3).
edcg:pred_info(greeting, 0, [dcg]).

pred_info(leaves, 1, [out, total]).
pred_info(backwards, 1, [stack]).
pred_info(scaled, 1, [factor, out]).
pred_info(sum_so_far, 1, [total]).
pred_info(factor_is, 1, [factor]).
pred_info(classify, 1, [total, out]).
pred_info(ends, 2, [total]).
pred_info(restart, 1, [total]).
pred_info(count_as_listed, 0, [total]).
pred_info(unless_empty, 1, [dcg]).
pred_info(long, 1, [dcg]).

leaves(leaf(X)) -->> [X]:out, [1]:total.
leaves(node(Left, Right)) -->> leaves(Left), leaves(Right).

backwards([]) -->> [].
backwards([X|Xs]) -->> [X]:stack, backwards(Xs).

scaled([]) -->> [].
scaled([X|Xs]) -->> Factor/factor, { Y is X * Factor }, [Y]:out, scaled(Xs).

sum_so_far(Sum) -->> Sum/total.
factor_is(Factor) -->> Factor/factor.
with_defaults(Sum, Factor) -->> sum_so_far(Sum), factor_is(Factor).

greeting -->> [hello], ( [world] ; [there, you] ; [] ).

classify([]) -->> [].
classify([X|Xs]) -->> ( X > 0 -> [X]:total ; [X]:out ), classify(Xs).

ends(Middle-Final, Last) -->> total/Last, [1]:total, Middle/total/Final, [1]:total.

restart(Old) -->> insert(Old, 0):total, [2]:total.

count_as_listed -->> plus(5):[total], succ:[total].

unless_empty(List) -->> \+ List = [], !, [some].
unless_empty(_) -->> [none].

long(0) -->> !.
long(N) -->> [N], M is N - 1, long(M).

check(leaves(node(node(leaf(a), leaf(b)), leaf(c)), _, [], 0, _)).
check(backwards([a,b,c], [], _)).
check(scaled([1,2], 10, _, [])).
check(with_defaults(_, _)).
check(greeting(_, [])).
check(classify([1,-2,3], 0, _, _, [])).
check(ends(_, _, 5, _)).
check(restart(_, 7, _)).
check(count_as_listed(0, _)).
check(unless_empty([], _, [])).
check(unless_empty([x], _, [])).
check(Length^(long(50000, List, []), length(List, Length))).
check(edcg_translate_rule((p -->> [x]:nowhere), _)).
