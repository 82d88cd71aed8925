% Maps from keys to values, as AVL trees.
%
% A tree is `t` or t(Key, Value, Balance, Left, Right). Balance is `<` when Left is the deeper
% side, `>` when Right is, and `-` when they are level.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, gen_assoc/3,
            list_to_assoc/2, ord_list_to_assoc/2,
            assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2,
            max_assoc/3, min_assoc/3, get_next_assoc/4, get_prev_assoc/4,
            del_assoc/4, del_min_assoc/4, del_max_assoc/4, map_assoc/2, map_assoc/3
          ]).

:- meta_predicate
    map_assoc(1, +),
    map_assoc(2, +, -).

%! empty_assoc(?Assoc)
%  Assoc has no keys.
empty_assoc(t).

%! is_assoc(@Term)
%  Term is a balanced tree whose keys are in order.
is_assoc(Term) :-
    balanced(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

balanced(Tree, Depth) :-
    nonvar(Tree),
    (   Tree == t
    ->  Depth = 0
    ;   Tree = t(_, _, Balance, Left, Right),
        balanced(Left, LeftDepth),
        balanced(Right, RightDepth),
        abs(LeftDepth - RightDepth) =< 1,
        balance(LeftDepth, RightDepth, Expected),
        Balance == Expected,
        Depth is max(LeftDepth, RightDepth) + 1
    ).

balance(LeftDepth, RightDepth, Balance) :-
    (   LeftDepth =:= RightDepth
    ->  Balance = (-)
    ;   compare(Balance, RightDepth, LeftDepth)
    ).

%! get_assoc(+Key, +Assoc, -Value)
%  Assoc maps Key to Value.
get_assoc(Key, Assoc, Value) :-
    (   nonvar(Assoc),
        Assoc = t(_, _, _, _, _)
    ->  lookup(Assoc, Key, Value)
    ;   Assoc \== t,
        not_an_assoc(Assoc)
    ).

lookup(t(Here, Found, _, Left, Right), Key, Value) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  lookup(Left, Key, Value)
    ;   Order == (>)
    ->  lookup(Right, Key, Value)
    ;   Value = Found
    ).

expect_assoc(Term) :-
    (   nonvar(Term),
        ( Term = t(_, _, _, _, _) ; Term = t )
    ->  true
    ;   not_an_assoc(Term)
    ).

not_an_assoc(Term) :-
    must_be(nonvar, Term),
    type_error(assoc, Term).

%! get_assoc(+Key, +Old, ?OldValue, -New, ?NewValue)
%  New is Old with NewValue in place of Key's OldValue.
get_assoc(Key, Assoc, OldValue, New, NewValue) :-
    expect_assoc(Assoc),
    replace(Key, Assoc, OldValue, New, NewValue).

replace(Key, t(Here, Value, Balance, Left, Right), OldValue, New, NewValue) :-
    compare(Order, Key, Here),
    (   Order == (<)
    ->  New = t(Here, Value, Balance, NewLeft, Right),
        replace(Key, Left, OldValue, NewLeft, NewValue)
    ;   Order == (>)
    ->  New = t(Here, Value, Balance, Left, NewRight),
        replace(Key, Right, OldValue, NewRight, NewValue)
    ;   OldValue = Value,
        New = t(Here, NewValue, Balance, Left, Right)
    ).

%! put_assoc(+Key, +Old, ?Value, -New)
%  New is Old with Key mapped to Value.
put_assoc(Key, Old, Value, New) :-
    (   nonvar(Old),
        insert(Old, Key, Value, Tree, _)
    ->  New = Tree
    ;   not_an_assoc(Old)
    ).

% insert(+Old, +Key, ?Value, -New, -Grew)
insert(t, Key, Value, t(Key, Value, -, t, t), true).
insert(t(K, V, Balance, Left, Right), Key, Value, New, Grew) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(Left, Key, Value, NewLeft, LeftGrew),
        (   LeftGrew == true
        ->  tilt_left(Balance, K, V, NewLeft, Right, New, Grew)
        ;   New = t(K, V, Balance, NewLeft, Right),
            Grew = false
        )
    ;   Order == (>)
    ->  insert(Right, Key, Value, NewRight, RightGrew),
        (   RightGrew == true
        ->  tilt_right(Balance, K, V, Left, NewRight, New, Grew)
        ;   New = t(K, V, Balance, Left, NewRight),
            Grew = false
        )
    ;   New = t(K, Value, Balance, Left, Right),
        Grew = false
    ).

% tilt_left(+Balance, +K, ?V, +Left, +Right, -Tree, -Leans): rebuilds a node whose left side has
% gained a level on its right. Leans is true when Tree is not level, which is just when an
% insertion has made it deeper, or a deletion has not made it shallower.
tilt_left(>, K, V, Left, Right, t(K, V, -, Left, Right), false).
tilt_left(-, K, V, Left, Right, t(K, V, <, Left, Right), true).
tilt_left(<, K, V, t(LK, LV, Balance, A, B), Right, Tree, Leans) :-
    rotate_right(Balance, LK, LV, A, B, K, V, Right, Tree, Leans).

rotate_right(<, K1, V1, A, B, K2, V2, C, t(K1, V1, -, A, t(K2, V2, -, B, C)), false).
rotate_right(-, K1, V1, A, B, K2, V2, C, t(K1, V1, >, A, t(K2, V2, <, B, C)), true).
rotate_right(>, K1, V1, A, t(K2, V2, Balance, B, C), K3, V3, D, Tree, false) :-
    split_balance(Balance, Left, Right),
    Tree = t(K2, V2, -, t(K1, V1, Left, A, B), t(K3, V3, Right, C, D)).

tilt_right(<, K, V, Left, Right, t(K, V, -, Left, Right), false).
tilt_right(-, K, V, Left, Right, t(K, V, >, Left, Right), true).
tilt_right(>, K, V, Left, t(RK, RV, Balance, B, C), Tree, Leans) :-
    rotate_left(Balance, K, V, Left, RK, RV, B, C, Tree, Leans).

rotate_left(>, K1, V1, A, K2, V2, B, C, t(K2, V2, -, t(K1, V1, -, A, B), C), false).
rotate_left(-, K1, V1, A, K2, V2, B, C, t(K2, V2, <, t(K1, V1, >, A, B), C), true).
rotate_left(<, K1, V1, A, K3, V3, t(K2, V2, Balance, B, C), D, Tree, false) :-
    split_balance(Balance, Left, Right),
    Tree = t(K2, V2, -, t(K1, V1, Left, A, B), t(K3, V3, Right, C, D)).

% The balances of the two children after a double rotation, from that of the node which rose.
split_balance(<, -, >).
split_balance(-, -, -).
split_balance(>, <, -).

%! del_assoc(+Key, +Old, ?Value, -New)
%  Old maps Key to Value, and New is Old without Key.
del_assoc(Key, Old, Value, New) :-
    expect_assoc(Old),
    remove(Old, Key, Found, Tree, _),
    Value = Found,
    New = Tree.

% remove(+Old, +Key, -Value, -New, -AsDeep): AsDeep is true when New is as deep as Old.
remove(t(K, V, Balance, Left, Right), Key, Value, New, AsDeep) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  remove(Left, Key, Value, NewLeft, LeftAsDeep),
        after_left(LeftAsDeep, Balance, K, V, NewLeft, Right, New, AsDeep)
    ;   Order == (>)
    ->  remove(Right, Key, Value, NewRight, RightAsDeep),
        after_right(RightAsDeep, Balance, K, V, Left, NewRight, New, AsDeep)
    ;   Right == t
    ->  Value = V,
        New = Left,
        AsDeep = false
    ;   Value = V,
        remove_min(Right, NextK, NextV, NewRight, RightAsDeep),
        after_right(RightAsDeep, Balance, NextK, NextV, Left, NewRight, New, AsDeep)
    ).

after_left(true, Balance, K, V, Left, Right, t(K, V, Balance, Left, Right), true).
after_left(false, Balance, K, V, Left, Right, Tree, AsDeep) :-
    tilt_right(Balance, K, V, Left, Right, Tree, AsDeep).

after_right(true, Balance, K, V, Left, Right, t(K, V, Balance, Left, Right), true).
after_right(false, Balance, K, V, Left, Right, Tree, AsDeep) :-
    tilt_left(Balance, K, V, Left, Right, Tree, AsDeep).

%! del_min_assoc(+Old, ?Key, ?Value, -New)
%  New is Old without its least Key.
del_min_assoc(Old, Key, Value, New) :-
    expect_assoc(Old),
    remove_min(Old, Key, Value, New, _).

remove_min(t(K, V, Balance, Left, Right), Key, Value, New, AsDeep) :-
    (   Left == t
    ->  Key = K,
        Value = V,
        New = Right,
        AsDeep = false
    ;   remove_min(Left, Key, Value, NewLeft, LeftAsDeep),
        after_left(LeftAsDeep, Balance, K, V, NewLeft, Right, New, AsDeep)
    ).

%! del_max_assoc(+Old, ?Key, ?Value, -New)
%  New is Old without its greatest Key.
del_max_assoc(Old, Key, Value, New) :-
    expect_assoc(Old),
    remove_max(Old, Key, Value, New, _).

remove_max(t(K, V, Balance, Left, Right), Key, Value, New, AsDeep) :-
    (   Right == t
    ->  Key = K,
        Value = V,
        New = Left,
        AsDeep = false
    ;   remove_max(Right, Key, Value, NewRight, RightAsDeep),
        after_right(RightAsDeep, Balance, K, V, Left, NewRight, New, AsDeep)
    ).

%! gen_assoc(?Key, +Assoc, ?Value)
%  Assoc maps Key to Value, for each key in ascending order.
gen_assoc(Key, Assoc, Value) :-
    expect_assoc(Assoc),
    (   atomic(Key)
    ->  get_assoc(Key, Assoc, Value)
    ;   entry(Assoc, Key, Value)
    ).

entry(t(K, V, _, Left, Right), Key, Value) :-
    (   entry(Left, Key, Value)
    ;   Key = K,
        Value = V
    ;   entry(Right, Key, Value)
    ).

%! list_to_assoc(+Pairs, -Assoc)
%  Assoc holds the Key-Value Pairs, whose keys must differ.
list_to_assoc(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    (   ascending_keys(Sorted)
    ->  from_sorted(Sorted, Assoc)
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%! ord_list_to_assoc(+Pairs, -Assoc)
%  Like list_to_assoc/2, for Pairs that are already in ascending order.
ord_list_to_assoc(Pairs, Assoc) :-
    (   ascending_keys(Pairs)
    ->  from_sorted(Pairs, Assoc)
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

ascending_keys([]).
ascending_keys([Key-_|Pairs]) :-
    keys_above(Pairs, Key).

keys_above([], _).
keys_above([Key-_|Pairs], Previous) :-
    Previous @< Key,
    keys_above(Pairs, Key).

from_sorted(Pairs, Assoc) :-
    length(Pairs, Size),
    build(Size, Pairs, _, Tree, _),
    Assoc = Tree.

% build(+Size, +Pairs, -Rest, -Tree, -Depth): Tree holds the first Size of Pairs.
build(Size, Pairs, Rest, Tree, Depth) :-
    (   Size =:= 0
    ->  Rest = Pairs,
        Tree = t,
        Depth = 0
    ;   LeftSize is Size // 2,
        RightSize is Size - LeftSize - 1,
        build(LeftSize, Pairs, Middle, Left, LeftDepth),
        Middle = [Key-Value|Later],
        build(RightSize, Later, Rest, Right, RightDepth),
        balance(LeftDepth, RightDepth, Balance),
        Tree = t(Key, Value, Balance, Left, Right),
        Depth is LeftDepth + 1
    ).

%! assoc_to_list(+Assoc, -Pairs)
%  Pairs are the Key-Value pairs of Assoc in ascending order.
assoc_to_list(Assoc, Pairs) :-
    pairs_onto(Assoc, Pairs, []).

pairs_onto(t, Rest, Rest).
pairs_onto(t(Key, Value, _, Left, Right), Pairs, Rest) :-
    pairs_onto(Left, Pairs, [Key-Value|Later]),
    pairs_onto(Right, Later, Rest).

%! assoc_to_keys(+Assoc, -Keys)
%  Keys are the keys of Assoc in ascending order.
assoc_to_keys(Assoc, Keys) :-
    keys_onto(Assoc, Keys, []).

keys_onto(t, Rest, Rest).
keys_onto(t(Key, _, _, Left, Right), Keys, Rest) :-
    keys_onto(Left, Keys, [Key|Later]),
    keys_onto(Right, Later, Rest).

%! assoc_to_values(+Assoc, -Values)
%  Values are the values of Assoc in the order of their keys.
assoc_to_values(Assoc, Values) :-
    values_onto(Assoc, Values, []).

values_onto(t, Rest, Rest).
values_onto(t(_, Value, _, Left, Right), Values, Rest) :-
    values_onto(Left, Values, [Value|Later]),
    values_onto(Right, Later, Rest).

%! max_assoc(+Assoc, -Key, -Value)
%  Key is the greatest key of Assoc.
max_assoc(Assoc, Key, Value) :-
    expect_assoc(Assoc),
    greatest(Assoc, Key, Value).

greatest(t(K, V, _, _, Right), Key, Value) :-
    (   Right == t
    ->  Key = K,
        Value = V
    ;   greatest(Right, Key, Value)
    ).

%! min_assoc(+Assoc, -Key, -Value)
%  Key is the least key of Assoc.
min_assoc(Assoc, Key, Value) :-
    expect_assoc(Assoc),
    least(Assoc, Key, Value).

least(t(K, V, _, Left, _), Key, Value) :-
    (   Left == t
    ->  Key = K,
        Value = V
    ;   least(Left, Key, Value)
    ).

%! get_next_assoc(+Key, +Assoc, -Next, -Value)
%  Next is the least key of Assoc that is greater than Key.
get_next_assoc(Key, t(K, V, _, Left, Right), Next, Value) :-
    (   K @=< Key
    ->  get_next_assoc(Key, Right, Next, Value)
    ;   get_next_assoc(Key, Left, Closer, CloserValue)
    ->  Next = Closer,
        Value = CloserValue
    ;   Next = K,
        Value = V
    ).

%! get_prev_assoc(+Key, +Assoc, -Previous, -Value)
%  Previous is the greatest key of Assoc that is less than Key.
get_prev_assoc(Key, t(K, V, _, Left, Right), Previous, Value) :-
    (   K @>= Key
    ->  get_prev_assoc(Key, Left, Previous, Value)
    ;   get_prev_assoc(Key, Right, Closer, CloserValue)
    ->  Previous = Closer,
        Value = CloserValue
    ;   Previous = K,
        Value = V
    ).

%! map_assoc(:Test, +Assoc)
%  Test holds for every value of Assoc.
map_assoc(Test, Assoc) :-
    test_values(Assoc, Test).

test_values(t, _).
test_values(t(_, Value, _, Left, Right), Test) :-
    test_values(Left, Test),
    call(Test, Value),
    test_values(Right, Test).

%! map_assoc(:Goal, +Old, -New)
%  New has the keys of Old, with values from call(Goal, OldValue, NewValue).
map_assoc(Goal, Old, New) :-
    map_values(Old, Goal, New).

map_values(t, _, t).
map_values(t(Key, Old, Balance, Left, Right), Goal, t(Key, New, Balance, NewLeft, NewRight)) :-
    map_values(Left, Goal, NewLeft),
    call(Goal, Old, New),
    map_values(Right, Goal, NewRight).
