% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(assoc)).
:- include('run_checks.inc').

sample(Assoc) :- list_to_assoc([c-3,a-1,d-4,b-2], Assoc).

% Adds or removes a scattered key, and checks the balance each time.
toggle(Step, Old, New) :-
    Key is Step * Step * Step mod 101,
    (   del_assoc(Key, Old, _, New)
    ->  true
    ;   put_assoc(Key, Old, Step, New)
    ),
    is_assoc(New).

check(empty_assoc(_)).
check(list_to_assoc([a-1], _)).
check(list_to_assoc([b-2,a-1,c-3,d-4], _)).
check((L-K-V)^(sample(A), assoc_to_list(A, L), assoc_to_keys(A, K), assoc_to_values(A, V))).
check(V^(sample(A), get_assoc(c, A, V))).
check(V^(sample(A), get_assoc(z, A, V))).
check(L^(sample(A), put_assoc(c, A, new, B), put_assoc(z, B, 0, C), assoc_to_list(C, L))).
check((Old-L)^(sample(A), get_assoc(b, A, Old, B, new), assoc_to_list(B, L))).
check((K-V)^(sample(A), gen_assoc(K, A, V))).
check((Min-Max)^(sample(A), min_assoc(A, Min, _), max_assoc(A, Max, _))).
check((V-L)^(sample(A), del_assoc(b, A, V, B), assoc_to_list(B, L))).
check(V^(sample(A), del_assoc(z, A, V, _))).
check((K-J-L)^(sample(A), del_min_assoc(A, K, _, B), del_max_assoc(B, J, _, C), assoc_to_list(C, L))).
check(L^(sample(A), map_assoc(integer, A), map_assoc(succ, A, B), assoc_to_list(B, L))).
check(list_to_assoc([a-1,a-2], _)).
check(ord_list_to_assoc([b-1,a-2], _)).
check(get_assoc(a, _, _)).
check(is_assoc(foo)).
check(Keys^(numlist(1, 300, Steps), foldl(toggle, Steps, t, A), assoc_to_keys(A, Keys))).
