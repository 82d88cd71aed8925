% The `rb_` interface to ordered maps.
%
% A tree is opaque to its users, so it wraps an AVL tree of library(assoc), which has the same
% logarithmic bounds as a red-black one.

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_size/2, rb_lookup/3, rb_in/3,
            rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5, rb_apply/4,
            rb_delete/3, rb_delete/4, rb_del_min/4, rb_del_max/4,
            rb_min/3, rb_max/3, rb_next/4, rb_previous/4, rb_keys/2, rb_visit/2,
            rb_map/2, rb_map/3, rb_partial_map/4, rb_fold/4, rb_clone/3,
            list_to_rbtree/2, ord_list_to_rbtree/2
          ]).

:- meta_predicate
    rb_apply(+, +, 2, -),
    rb_map(+, 1),
    rb_map(+, 2, -),
    rb_partial_map(+, +, 2, -),
    rb_fold(3, +, +, -).

%! rb_new(-Tree)
%  Tree is a new tree with no keys.
rb_new(rb(Assoc)) :-
    empty_assoc(Assoc).

%! rb_empty(?Tree)
%  Tree has no keys.
rb_empty(rb(Assoc)) :-
    empty_assoc(Assoc).

%! is_rbtree(@Term)
%  Term is a tree of this library.
is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Assoc),
    is_assoc(Assoc).

%! rb_size(+Tree, -Size)
%  Tree has Size keys.
rb_size(Tree, Size) :-
    expect_tree(Tree, Assoc, rb_size/2),
    assoc_to_keys(Assoc, Keys),
    length(Keys, Size).

%! rb_lookup(+Key, -Value, +Tree)
%  Tree maps Key to Value.
rb_lookup(Key, Value, Tree) :-
    expect_tree(Tree, Assoc, rb_lookup/3),
    get_assoc(Key, Assoc, Value).

%! rb_in(?Key, ?Value, +Tree)
%  Tree maps Key to Value, for each key in ascending order.
rb_in(Key, Value, Tree) :-
    expect_tree(Tree, Assoc, rb_in/3),
    gen_assoc(Key, Assoc, Value).

%! rb_insert(+Old, +Key, ?Value, -New)
%  New is Old with Key mapped to Value.
rb_insert(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_insert/4),
    put_assoc(Key, Old, Value, New).

%! rb_insert_new(+Old, +Key, ?Value, -New)
%  Like rb_insert/4, but fails if Old has Key.
rb_insert_new(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_insert_new/4),
    \+ get_assoc(Key, Old, _),
    put_assoc(Key, Old, Value, New).

%! rb_update(+Old, +Key, ?Value, -New)
%  Like rb_insert/4, but fails unless Old has Key.
rb_update(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_update/4),
    get_assoc(Key, Old, _, New, Value).

%! rb_update(+Old, +Key, ?OldValue, ?NewValue, -New)
%  New is Old with NewValue in place of Key's OldValue.
rb_update(Tree, Key, OldValue, NewValue, rb(New)) :-
    expect_tree(Tree, Old, rb_update/5),
    get_assoc(Key, Old, OldValue, New, NewValue).

%! rb_apply(+Old, +Key, :Goal, -New)
%  New is Old with Key's value changed by call(Goal, OldValue, NewValue).
rb_apply(Tree, Key, Goal, rb(New)) :-
    expect_tree(Tree, Old, rb_apply/4),
    get_assoc(Key, Old, OldValue, New, NewValue),
    call(Goal, OldValue, NewValue).

%! rb_delete(+Old, +Key, -New)
%  Old has Key, and New is Old without it.
rb_delete(Tree, Key, rb(New)) :-
    expect_tree(Tree, Old, rb_delete/3),
    del_assoc(Key, Old, _, New).

%! rb_delete(+Old, +Key, ?Value, -New)
%  Old maps Key to Value, and New is Old without Key.
rb_delete(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_delete/4),
    del_assoc(Key, Old, Value, New).

%! rb_del_min(+Old, -Key, -Value, -New)
%  New is Old without its least Key.
rb_del_min(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_del_min/4),
    del_min_assoc(Old, Key, Value, New).

%! rb_del_max(+Old, -Key, -Value, -New)
%  New is Old without its greatest Key.
rb_del_max(Tree, Key, Value, rb(New)) :-
    expect_tree(Tree, Old, rb_del_max/4),
    del_max_assoc(Old, Key, Value, New).

%! rb_min(+Tree, -Key, -Value)
%  Key is the least key of Tree.
rb_min(Tree, Key, Value) :-
    expect_tree(Tree, Assoc, rb_min/3),
    min_assoc(Assoc, Key, Value).

%! rb_max(+Tree, -Key, -Value)
%  Key is the greatest key of Tree.
rb_max(Tree, Key, Value) :-
    expect_tree(Tree, Assoc, rb_max/3),
    max_assoc(Assoc, Key, Value).

%! rb_next(+Tree, +Key, -Next, -Value)
%  Next is the key that follows Key, which is in Tree.
rb_next(Tree, Key, Next, Value) :-
    expect_tree(Tree, Assoc, rb_next/4),
    get_assoc(Key, Assoc, _),
    get_next_assoc(Key, Assoc, Next, Value).

%! rb_previous(+Tree, +Key, -Previous, -Value)
%  Previous is the key that precedes Key, which is in Tree.
rb_previous(Tree, Key, Previous, Value) :-
    expect_tree(Tree, Assoc, rb_previous/4),
    get_assoc(Key, Assoc, _),
    get_prev_assoc(Key, Assoc, Previous, Value).

%! rb_keys(+Tree, -Keys)
%  Keys are the keys of Tree in ascending order.
rb_keys(Tree, Keys) :-
    expect_tree(Tree, Assoc, rb_keys/2),
    assoc_to_keys(Assoc, Keys).

%! rb_visit(+Tree, -Pairs)
%  Pairs are the Key-Value pairs of Tree in ascending order.
rb_visit(Tree, Pairs) :-
    expect_tree(Tree, Assoc, rb_visit/2),
    assoc_to_list(Assoc, Pairs).

%! rb_map(+Tree, :Test)
%  Test holds for every value of Tree.
rb_map(Tree, Test) :-
    expect_tree(Tree, Assoc, rb_map/2),
    map_assoc(Test, Assoc).

%! rb_map(+Old, :Goal, -New)
%  New has the keys of Old, with values from call(Goal, OldValue, NewValue).
rb_map(Tree, Goal, rb(New)) :-
    expect_tree(Tree, Old, rb_map/3),
    map_assoc(Goal, Old, New).

%! rb_partial_map(+Old, +Keys, :Goal, -New)
%  Like rb_map/3, but changes only the values of Keys.
rb_partial_map(Old, Keys, Goal, New) :-
    apply_each(Keys, Goal, Old, New).

apply_each([], _, Tree, Tree).
apply_each([Key|Keys], Goal, Old, New) :-
    (   rb_update(Old, Key, OldValue, NewValue, Next)
    ->  call(Goal, OldValue, NewValue)
    ;   Next = Old
    ),
    apply_each(Keys, Goal, Next, New).

%! rb_fold(:Goal, +Tree, +Start, -End)
%  Folds the Key-Value pairs of Tree in ascending order, as foldl/4 does.
rb_fold(Goal, Tree, Start, End) :-
    expect_tree(Tree, Assoc, rb_fold/4),
    assoc_to_list(Assoc, Pairs),
    foldl(Goal, Pairs, Start, End).

%! rb_clone(+Old, -New, -Pairs)
%  New has the keys of Old with unbound values, and Pairs are its Key-Value pairs.
rb_clone(Tree, rb(New), Pairs) :-
    expect_tree(Tree, Old, rb_clone/3),
    assoc_to_keys(Old, Keys),
    pairs_keys(Pairs, Keys),
    !,
    ord_list_to_assoc(Pairs, New).

%! list_to_rbtree(+Pairs, -Tree)
%  Tree holds the Key-Value Pairs.
list_to_rbtree(Pairs, rb(Assoc)) :-
    sort(1, @<, Pairs, Sorted),
    ord_list_to_assoc(Sorted, Assoc).

%! ord_list_to_rbtree(+Pairs, -Tree)
%  Like list_to_rbtree/2, for Pairs that are already in ascending order.
ord_list_to_rbtree(Pairs, rb(Assoc)) :-
    must_be(list, Pairs),
    ord_list_to_assoc(Pairs, Assoc).

expect_tree(Tree, Assoc, Caller) :-
    ( nonvar(Tree), Tree = rb(Held) -> Assoc = Held ; not_a_tree(Caller) ).

% SWI-Prolog writes this library with `=>`, and programs may catch that error.
not_a_tree(Name/Arity) :-
    functor(Head, Name, Arity),
    throw(error(existence_error(matching_rule, rbtrees:Head), context(rbtrees:Name/Arity, _))).
