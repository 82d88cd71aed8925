% Sets of terms that keep their elements on backtracking. Variants count as one element.
%
% A set is a trie on the digits of each element's hash. It grows by one small node at a time, which
% is all that nb_setarg/3 has to copy.

:- module(nb_set,
          [ empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2,
            nb_set_to_list/2
          ]).

%! empty_nb_set(?Set)
%  Set is a new set, or one with no elements.
empty_nb_set(Set) :-
    (   var(Set)
    ->  functor(Set, nb_set, 2),
        nb_setarg(1, Set, empty),
        nb_setarg(2, Set, 0)
    ;   size_nb_set(Set, 0)
    ).

%! add_nb_set(@Term, +Set)
%  Adds a copy of Term to Set.
add_nb_set(Term, Set) :-
    add_nb_set(Term, Set, _).

%! add_nb_set(@Term, +Set, ?IsNew)
%  IsNew is `true` if Set lacked Term, which is then added, and `false` otherwise.
add_nb_set(Term, Set, IsNew) :-
    copy_term_nat(Term, Element),
    copy_term(Element, Key),
    numbervars(Key, 0, _),
    term_hash(Key, Hash),
    (   free_slot(Set, 1, Hash, Element, Node, Slot)
    ->  IsNew = true,
        nb_setarg(Slot, Node, node(empty, empty, empty, empty, Element)),
        arg(2, Set, Size),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger)
    ;   IsNew = false
    ).

% Fails if Element is met on the way down.
free_slot(Parent, Position, Hash, Element, Node, Slot) :-
    arg(Position, Parent, Child),
    (   Child == empty
    ->  Node = Parent,
        Slot = Position
    ;   arg(5, Child, Held),
        \+ variant(Held, Element),
        Next is Hash /\ 3 + 1,
        Rest is Hash >> 2,
        free_slot(Child, Next, Rest, Element, Node, Slot)
    ).

%! gen_nb_set(+Set, ?Term)
%  Term is an element of Set, for each in the standard order.
gen_nb_set(Set, Term) :-
    nb_set_to_list(Set, Terms),
    member(Term, Terms).

%! size_nb_set(+Set, -Size)
%  Set has Size elements.
size_nb_set(nb_set(_, Size), Size).

%! nb_set_to_list(+Set, -Terms)
%  Terms is the ordered set of the elements of Set.
nb_set_to_list(nb_set(Root, _), Terms) :-
    must_be(nonvar, Root),
    findall(Term, element(Root, Term), Unsorted),
    sort(Unsorted, Terms).

element(node(A, B, C, D, Held), Term) :-
    (   Term = Held
    ;   member(Child, [A, B, C, D]),
        element(Child, Term)
    ).
