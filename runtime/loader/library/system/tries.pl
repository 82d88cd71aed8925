% Tries: values under keys, of which variants count as one. Backtracking leaves them.

:- module(tries,
          [ trie_new/1, trie_destroy/1, is_trie/1, trie_insert/2, trie_insert/3, trie_update/3,
            trie_lookup/3, trie_delete/3, trie_gen/2, trie_gen/3, trie_property/2
          ]).

:- dynamic(trie/1).
% entry(Hash, Number, Key, Value)
:- dynamic(entry/4).

%! trie_new(-Trie)
%  Trie is new and empty. It lasts until trie_destroy/1.
trie_new('$trie'(Number)) :-
    flag('$tries', Number, Number + 1),
    assertz(trie(Number)).

%! trie_destroy(+Trie)
%  Frees Trie.
trie_destroy(Trie) :-
    number_of(Trie, Number),
    retractall(entry(_, Number, _, _)),
    retractall(trie(Number)).

%! is_trie(@Term)
%  Term is a trie.
is_trie(Term) :-
    subsumes_term('$trie'(_), Term),
    Term = '$trie'(Number),
    integer(Number),
    trie(Number).

number_of(Trie, Number) :-
    (   is_trie(Trie)
    ->  Trie = '$trie'(Number)
    ;   must_be(nonvar, Trie),
        ( Trie = '$trie'(_) -> existence_error(trie, Trie) ; type_error(trie, Trie) )
    ).

place(Trie, Key, Number, Hash) :-
    number_of(Trie, Number),
    ( term_attvars(Key, []) -> true ; type_error(free_of_attvar, Key) ),
    variant_hash(Number-Key, Hash).

found(Hash, Number, Key, Value, Reference) :-
    clause(entry(Hash, Number, Known, Value), true, Reference),
    Known =@= Key,
    !.

%! trie_insert(+Trie, +Key)
%  Adds Key; fails if it is there.
trie_insert(Trie, Key) :-
    trie_insert(Trie, Key, []).

%! trie_insert(+Trie, +Key, +Value)
%  Adds Key with Value; fails if it has that value, and raises an error if it has another.
trie_insert(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    (   found(Hash, Number, Key, Old, _)
    ->  Old \=@= Value,
        permission_error(modify, trie_key, Key)
    ;   assertz(entry(Hash, Number, Key, Value))
    ).

%! trie_update(+Trie, +Key, +Value)
%  Gives Key this Value, whether it is there or not.
trie_update(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    ( found(Hash, Number, Key, _, Reference) -> erase(Reference) ; true ),
    assertz(entry(Hash, Number, Key, Value)).

%! trie_lookup(+Trie, +Key, -Value)
%  Key has Value.
trie_lookup(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    found(Hash, Number, Key, Found, _),
    Value = Found.

%! trie_delete(+Trie, +Key, ?Value)
%  Removes Key, which had Value.
trie_delete(Trie, Key, Value) :-
    place(Trie, Key, Number, Hash),
    found(Hash, Number, Key, Found, Reference),
    Value = Found,
    erase(Reference).

%! trie_gen(+Trie, ?Key)
%  Key unifies with a key of Trie.
trie_gen(Trie, Key) :-
    trie_gen(Trie, Key, _).

%! trie_gen(+Trie, ?Key, -Value)
%  Key unifies with a key of Trie, which has Value.
trie_gen(Trie, Key, Value) :-
    number_of(Trie, Number),
    entry(_, Number, Key, Value).

%! trie_property(+Trie, ?Property)
%  The one Property is value_count(Count).
trie_property(Trie, Property) :-
    number_of(Trie, Number),
    ( Property = value_count(Count) -> true ; domain_error(trie_property, Property) ),
    aggregate_all(count, entry(_, Number, _, _), Count).
