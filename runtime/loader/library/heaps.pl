% Priority queues, as pairing heaps (Fredman, Sedgewick, Sleator and Tarjan).
%
% A heap is heap(Tree, Size), and a tree is `nil` or t(Key, Priority, Subtrees). The priority that
% is least in the standard order of terms comes out first.

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, heap_size/2,
            add_to_heap/4, get_from_heap/4, delete_from_heap/4, min_of_heap/3, min_of_heap/5,
            merge_heaps/3, list_to_heap/2, heap_to_list/2
          ]).

%! empty_heap(?Heap)
%  Heap has no entries.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Key)
%  Heap has just this entry.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%! is_heap(@Term)
%  Term is a heap.
is_heap(Term) :-
    nonvar(Term),
    Term = heap(Tree, Size),
    integer(Size),
    nonvar(Tree),
    (   Tree == nil
    ->  Size =:= 0
    ;   Tree = t(_, Least, _),
        count_entries([Tree], Least, 0, Size)
    ).

count_entries([], _, Count, Count).
count_entries([Tree|Trees], Least, SoFar, Count) :-
    nonvar(Tree),
    Tree = t(_, Priority, Subtrees),
    Least @=< Priority,
    is_list(Subtrees),
    WithRoot is SoFar + 1,
    count_entries(Subtrees, Priority, WithRoot, WithTree),
    count_entries(Trees, Least, WithTree, Count).

%! heap_size(+Heap, -Size)
%  Heap has Size entries.
heap_size(heap(_, Size), Size).

%! add_to_heap(+Old, +Priority, ?Key, -New)
%  New is Old with one more entry.
add_to_heap(heap(Tree, Size), Priority, Key, heap(Melded, Larger)) :-
    meld(Tree, t(Key, Priority, []), Melded),
    Larger is Size + 1.

%! get_from_heap(+Old, ?Priority, ?Key, -New)
%  New is Old without its first entry.
get_from_heap(heap(t(Key, Priority, Subtrees), Size), Priority, Key, heap(Tree, Smaller)) :-
    meld_pairs(Subtrees, Tree),
    Smaller is Size - 1.

%! delete_from_heap(+Old, -Priority, +Key, -New)
%  New is Old without the first entry for Key.
delete_from_heap(Old, Priority, Key, New) :-
    get_from_heap(Old, First, FirstKey, Rest),
    (   First-FirstKey = Priority-Key
    ->  New = Rest
    ;   delete_from_heap(Rest, Priority, Key, Without),
        add_to_heap(Without, First, FirstKey, New)
    ).

%! min_of_heap(+Heap, ?Priority, ?Key)
%  This is the first entry of Heap.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%! min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2)
%  These are the first two entries of Heap.
min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%! merge_heaps(+Heap1, +Heap2, -Merged)
%  Merged has the entries of both heaps.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

%! list_to_heap(+Pairs, -Heap)
%  Heap has an entry for each Priority-Key pair.
list_to_heap(Pairs, Heap) :-
    add_pairs(Pairs, heap(nil, 0), Heap).

add_pairs([], Heap, Heap).
add_pairs([Priority-Key|Pairs], Old, Heap) :-
    add_to_heap(Old, Priority, Key, New),
    add_pairs(Pairs, New, Heap).

%! heap_to_list(+Heap, -Pairs)
%  Pairs are the Priority-Key pairs of Heap, first to last.
heap_to_list(heap(Tree, _), Pairs) :-
    drain(Tree, Pairs).

drain(nil, []).
drain(t(Key, Priority, Subtrees), [Priority-Key|Pairs]) :-
    meld_pairs(Subtrees, Tree),
    drain(Tree, Pairs).

meld(nil, Tree, Tree).
meld(t(Key1, Priority1, Subtrees1), Other, Tree) :-
    (   Other = t(Key2, Priority2, Subtrees2)
    ->  (   Priority1 @< Priority2
        ->  Tree = t(Key1, Priority1, [Other|Subtrees1])
        ;   Tree = t(Key2, Priority2, [t(Key1, Priority1, Subtrees1)|Subtrees2])
        )
    ;   Tree = t(Key1, Priority1, Subtrees1)
    ).

meld_pairs([], nil).
meld_pairs([First|Trees], Tree) :-
    (   Trees = [Second|Others]
    ->  meld(First, Second, Pair),
        meld_pairs(Others, Rest),
        meld(Pair, Rest, Tree)
    ;   Tree = First
    ).
