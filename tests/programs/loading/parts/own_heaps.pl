% Has the name of a library's module.
:- module(heaps, [pair_up/3]).
:- reexport(shapes, [area/2 as size]).
pair_up(A, B, C) :- list_to_heap([C], [A], [B]).
list_to_heap(_, _, _) :- fail.
list_to_heap([own(A, B)], [A], [B]).
