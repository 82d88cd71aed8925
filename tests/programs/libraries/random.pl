% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(random)).
:- include('run_checks.inc').

% With at most six outcomes, 400 draws miss one less than once in 10^30 runs.
seen(Template, Goal, Outcomes) :-
    findall(Template, ( between(1, 400, _), call(Goal) ), All),
    sort(All, Outcomes).

check(S^seen(X, random_between(-1, 3, X), S)).
check(random_between(2, 1, _)).
check(random_between(a, 1, _)).
check(S^seen(X, random_member(X, [a,b,c]), S)).
check(random_member(_, [])).
check(S^seen(X-R, random_select(X, [a,b,c], R), S)).
check(S^seen(L, random_select(x, L, [a,b]), S)).
check(S^seen(P, random_permutation([a,b,c], P), S)).
check(S^seen(P, random_permutation(P, [a,b]), S)).
check(random_permutation(_, _)).
check(S^seen(C-R, random_subseq([a,b], C, R), S)).
check(S^seen(L, random_numlist(0.5, 1, 2, L), S)).
check(S^seen(X-Y, random_perm2(a, b, X, Y), S)).
check(S^seen(L, randset(2, 4, L), S)).
check(S^seen(L, randseq(2, 3, L), S)).
check(S^seen(B, (maybe -> B = yes ; B = no), S)).
check(S^seen(B, (maybe(1, 2) -> B = yes ; B = no), S)).
check(maybe(0.0)).
check(maybe(1.0)).
