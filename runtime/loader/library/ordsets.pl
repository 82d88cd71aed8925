% Sets as lists in the standard order of terms, without duplicates.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_seteq/2,
            ord_memberchk/2, ord_member/2, ord_nonmember/2,
            ord_add_element/3, ord_insert/3, ord_del_element/3, ord_selectchk/3,
            ord_subset/2, ord_disjoint/2, ord_intersect/2, ord_intersect/3,
            ord_intersection/2, ord_intersection/3, ord_intersection/4,
            ord_union/2, ord_union/3, ord_union/4, ord_subtract/3, ord_symdiff/3, ord_setproduct/3
          ]).

%! is_ordset(@Term)
%  Term is a list in strictly ascending standard order.
is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%! list_to_ord_set(+List, -Set)
%  Set has the elements of List.
list_to_ord_set(List, Set) :-
    sort(List, Set).

%! ord_empty(?Set)
%  Set is empty.
ord_empty([]).

%! ord_seteq(+Xs, +Ys)
%  Xs and Ys have the same elements.
ord_seteq(Xs, Ys) :-
    Xs == Ys.

%! ord_memberchk(@X, +Set)
%  X is identical to an element of Set.
ord_memberchk(X, [Y|Ys]) :-
    (   X @> Y
    ->  ord_memberchk(X, Ys)
    ;   X == Y
    ).

%! ord_member(@X, +Set)
%  SICStus Prolog's name for ord_memberchk/2.
ord_member(X, Set) :-
    ord_memberchk(X, Set).

%! ord_nonmember(@X, +Set)
%  X is not an element of Set.
ord_nonmember(X, Set) :-
    \+ ord_memberchk(X, Set).

%! ord_add_element(+Set, @X, -Larger)
%  Larger is Set with X.
ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Larger) :-
    compare(Order, Y, X),
    (   Order == (<)
    ->  Larger = [Y|Rest],
        ord_add_element(Ys, X, Rest)
    ;   Order == (=)
    ->  Larger = [Y|Ys]
    ;   Larger = [X,Y|Ys]
    ).

%! ord_insert(+Set, @X, -Larger)
%  An old name for ord_add_element/3.
ord_insert(Set, X, Larger) :-
    ord_add_element(Set, X, Larger).

%! ord_del_element(+Set, @X, -Smaller)
%  Smaller is Set without X, whether or not it held X.
ord_del_element([], _, []).
ord_del_element([Y|Ys], X, Smaller) :-
    compare(Order, Y, X),
    (   Order == (<)
    ->  Smaller = [Y|Rest],
        ord_del_element(Ys, X, Rest)
    ;   Order == (=)
    ->  Smaller = Ys
    ;   Smaller = [Y|Ys]
    ).

%! ord_selectchk(@X, ?Set, ?Rest)
%  Set holds X, and Rest holds its other elements.
ord_selectchk(X, Set, Rest) :-
    (   var(Set)
    ->  ord_nonmember(X, Rest),
        ord_add_element(Rest, X, Set)
    ;   ord_memberchk(X, Set),
        ord_del_element(Set, X, Others),
        !,
        Rest = Others
    ).

%! ord_subset(+Part, +Whole)
%  Every element of Part is in Whole.
ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    (   Order == (=)
    ->  ord_subset(Xs, Ys)
    ;   Order == (>),
        ord_subset([X|Xs], Ys)
    ).

%! ord_disjoint(+Xs, +Ys)
%  Xs and Ys have no element in common.
ord_disjoint(Xs, Ys) :-
    \+ ord_intersect(Xs, Ys).

%! ord_intersect(+Xs, +Ys)
%  Xs and Ys have an element in common.
ord_intersect([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  ord_intersect(Xs, [Y|Ys])
    ;   Order == (>)
    ->  ord_intersect([X|Xs], Ys)
    ;   true
    ).

%! ord_intersect(+Xs, +Ys, -Common)
%  An old name for ord_intersection/3.
ord_intersect(Xs, Ys, Common) :-
    ord_intersection(Xs, Ys, Common).

%! ord_intersection(+Sets, -Common)
%  Common holds the elements that are in all of Sets.
ord_intersection(All, Common) :-
    must_be(list, All),
    (   All = [Set|Sets]
    ->  intersect_all(Sets, Set, Common)
    ;   Common = []
    ).

intersect_all([], Common, Common).
intersect_all([Set|Sets], SoFar, Common) :-
    ord_intersection(SoFar, Set, Next),
    intersect_all(Sets, Next, Common).

%! ord_intersection(+Xs, +Ys, -Common)
%  Common holds the elements that are in both Xs and Ys.
ord_intersection([], _, []).
ord_intersection([X|Xs], Ys, Common) :-
    intersect_from(Ys, X, Xs, Common).

intersect_from([], _, _, []).
intersect_from([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  intersect_from(Xs, Y, Ys, Common)
    ;   Order == (=)
    ->  Common = [X|Rest],
        ord_intersection(Xs, Ys, Rest)
    ;   intersect_from(Ys, X, Xs, Common)
    ).

%! ord_intersection(+Xs, +Ys, -Common, -OnlyYs)
%  Splits Ys into the elements that are in Xs and those that are not.
ord_intersection(Xs, Ys, Common, OnlyYs) :-
    must_be(list, Xs),
    must_be(list, Ys),
    ord_intersection(Xs, Ys, Common),
    ord_subtract(Ys, Xs, OnlyYs).

%! ord_union(+Sets, -Union)
%  Union holds the elements of all of Sets.
ord_union(Sets, Union) :-
    append(Sets, All),
    sort(All, Union).

%! ord_union(+Xs, +Ys, -Union)
%  Union holds the elements of Xs and those of Ys.
ord_union([], Ys, Ys).
ord_union([X|Xs], Ys, Union) :-
    union_from(Ys, X, Xs, Union).

union_from([], X, Xs, [X|Xs]).
union_from([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Union = [X|Rest],
        union_from(Xs, Y, Ys, Rest)
    ;   Order == (=)
    ->  Union = [X|Rest],
        ord_union(Xs, Ys, Rest)
    ;   Union = [Y|Rest],
        union_from(Ys, X, Xs, Rest)
    ).

%! ord_union(+Xs, +Ys, -Union, -New)
%  Like ord_union/3, and New holds the elements of Ys that are not in Xs.
ord_union(Xs, Ys, Union, New) :-
    must_be(list, Xs),
    must_be(list, Ys),
    ord_union(Xs, Ys, Union),
    ord_subtract(Ys, Xs, New).

%! ord_subtract(+Xs, +Ys, -Difference)
%  Difference holds the elements of Xs that are not in Ys.
ord_subtract([], _, []).
ord_subtract([X|Xs], Ys, Difference) :-
    subtract_from(Ys, X, Xs, Difference).

subtract_from([], X, Xs, [X|Xs]).
subtract_from([Y|Ys], X, Xs, Difference) :-
    compare(Order, X, Y),
    (   Order == (<)
    ->  Difference = [X|Rest],
        ord_subtract(Xs, [Y|Ys], Rest)
    ;   Order == (=)
    ->  ord_subtract(Xs, Ys, Difference)
    ;   subtract_from(Ys, X, Xs, Difference)
    ).

%! ord_symdiff(+Xs, +Ys, -Difference)
%  Difference holds the elements that are in just one of Xs and Ys.
ord_symdiff(Xs, Ys, Difference) :-
    must_be(list, Xs),
    must_be(list, Ys),
    ord_subtract(Xs, Ys, OnlyXs),
    ord_subtract(Ys, Xs, OnlyYs),
    ord_union(OnlyXs, OnlyYs, Difference).

%! ord_setproduct(+Xs, +Ys, -Product)
%  Product holds X-Y for each X of Xs and each Y of Ys.
ord_setproduct([], _, []).
ord_setproduct([X|Xs], Ys, Product) :-
    pair_with(Ys, X, Product, Rest),
    ord_setproduct(Xs, Ys, Rest).

pair_with([], _, Rest, Rest).
pair_with([Y|Ys], X, [X-Y|Pairs], Rest) :-
    pair_with(Ys, X, Pairs, Rest).
