% Sorts pseudo-random lists by merge sort, quicksort with difference lists and insertion sort.
% Stresses deterministic list recursion, with clauses told apart by comparisons and few cuts.

random_list(0, _, []) :- !.
random_list(N, Seed, [X|Xs]) :-
    Next is (Seed * 16807 + 11) mod 2147483647,
    X is Next mod 10000,
    N1 is N - 1,
    random_list(N1, Next, Xs).

merge_sort([], []).
merge_sort([X], [X]).
merge_sort([A,B|Rest], Sorted) :-
    halve([A,B|Rest], Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    merge_lists(SortedLeft, SortedRight, Sorted).

halve([], [], []).
halve([X|Xs], [X|Ys], Zs) :- halve(Xs, Zs, Ys).

merge_lists([], Ys, Ys).
merge_lists([X|Xs], [], [X|Xs]).
merge_lists([X|Xs], [Y|Ys], [X|Zs]) :- X =< Y, !, merge_lists(Xs, [Y|Ys], Zs).
merge_lists([X|Xs], [Y|Ys], [Y|Zs]) :- X > Y, merge_lists([X|Xs], Ys, Zs).

quicksort(List, Sorted) :- quicksort_onto(List, Sorted-[]).

quicksort_onto([], Tail-Tail).
quicksort_onto([Pivot|Xs], Sorted-Tail) :-
    split(Xs, Pivot, Small, Large),
    quicksort_onto(Small, Sorted-[Pivot|Middle]),
    quicksort_onto(Large, Middle-Tail).

split([], _, [], []).
split([X|Xs], Pivot, [X|Small], Large) :- X < Pivot, split(Xs, Pivot, Small, Large).
split([X|Xs], Pivot, Small, [X|Large]) :- X >= Pivot, split(Xs, Pivot, Small, Large).

insertion_sort([], []).
insertion_sort([X|Xs], Sorted) :-
    insertion_sort(Xs, Rest),
    insert(X, Rest, Sorted).

insert(X, [Y|Ys], [Y|Zs]) :- X @> Y, !, insert(X, Ys, Zs).
insert(X, Ys, [X|Ys]).

checksum([], Sum, Sum).
checksum([X|Xs], Sum0, Sum) :-
    Sum1 is (Sum0 * 31 + X) mod 1000003,
    checksum(Xs, Sum1, Sum).

round(Seed, Sum) :-
    random_list(2000, Seed, List),
    merge_sort(List, Sorted),
    quicksort(List, Again),
    Sorted == Again,
    random_list(250, Seed, Short),
    insertion_sort(Short, ShortSorted),
    checksum(Sorted, 0, Sum0),
    checksum(ShortSorted, Sum0, Sum), !.

main :-
    findall(Sum, ( between(1, 200, Seed), round(Seed, Sum) ), Sums),
    checksum(Sums, 0, Total),
    write(checksum(Total)), nl.
