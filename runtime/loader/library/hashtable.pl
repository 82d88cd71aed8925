% Tables that change in place, and change back on backtracking. Keys are ground terms.
%
% A table is ht(Size, Buckets), where each argument of Buckets is a list of Key-Value pairs.

:- module(hashtable,
          [ ht_new/1, ht_is_hashtable/1, ht_size/2, ht_get/3, ht_put/3, ht_put/5, ht_put_new/3,
            ht_update/4, ht_del/3, ht_gen/3, ht_pairs/2, ht_keys/2
          ]).

%! ht_new(-Table)
%  Table is a new table with no keys.
ht_new(Table) :-
    new_buckets(8, Buckets),
    functor(Table, ht, 2),
    setarg(1, Table, 0),
    setarg(2, Table, Buckets).

new_buckets(Count, Buckets) :-
    findall([], between(1, Count, _), Empty),
    Buckets =.. [buckets|Empty].

%! ht_is_hashtable(@Term)
%  Term is a table.
ht_is_hashtable(Term) :-
    subsumes_term(ht(_, _), Term).

%! ht_size(+Table, -Size)
%  Table has Size keys.
ht_size(ht(Size, _), Size).

%! ht_get(+Table, +Key, -Value)
%  Table maps Key to Value.
ht_get(ht(_, Buckets), Key, Value) :-
    bucket(Buckets, Key, _, Pairs),
    memberchk(Key-Found, Pairs),
    Value = Found.

bucket(Buckets, Key, Position, Pairs) :-
    term_hash(Key, Hash),
    (   var(Hash)
    ->  instantiation_error(Key)
    ;   functor(Buckets, _, Count),
        Position is Hash mod Count + 1,
        arg(Position, Buckets, Pairs)
    ).

%! ht_put(+Table, +Key, ?Value)
%  Makes Table map Key to Value.
ht_put(Table, Key, Value) :-
    ht_put(Table, Key, Value, _, _).

%! ht_put(+Table, +Key, ?Value, ?Default, -Old)
%  Like ht_put/3, and Old is the value that Key had, or else Default.
ht_put(Table, Key, Value, Default, Old) :-
    Table = ht(Size, Buckets),
    bucket(Buckets, Key, Position, Pairs),
    (   selectchk(Key-Found, Pairs, Others)
    ->  Old = Found,
        setarg(Position, Buckets, [Key-Value|Others])
    ;   Old = Default,
        setarg(Position, Buckets, [Key-Value|Pairs]),
        Larger is Size + 1,
        setarg(1, Table, Larger),
        grow_if_full(Table)
    ).

grow_if_full(Table) :-
    Table = ht(Size, Buckets),
    (   functor(Buckets, _, Count),
        Size > Count
    ->  More is 4 * Count,
        new_buckets(More, Larger),
        entries(Table, Pairs),
        maplist(add_entry(Larger), Pairs),
        setarg(2, Table, Larger)
    ;   true
    ).

add_entry(Buckets, Key-Value) :-
    bucket(Buckets, Key, Position, Pairs),
    setarg(Position, Buckets, [Key-Value|Pairs]).

entries(ht(_, Buckets), Pairs) :-
    Buckets =.. [_|Lists],
    append(Lists, Pairs).

%! ht_put_new(+Table, +Key, ?Value)
%  Like ht_put/3, but fails if Table has Key.
ht_put_new(Table, Key, Value) :-
    \+ ht_get(Table, Key, _),
    ht_put(Table, Key, Value).

%! ht_update(+Table, +Key, ?Old, ?New)
%  Table maps Key to Old, and is made to map it to New.
ht_update(Table, Key, Old, New) :-
    ht_get(Table, Key, Old),
    ht_put(Table, Key, New).

%! ht_del(+Table, +Key, -Value)
%  Table maps Key to Value, and Key is removed.
ht_del(Table, Key, Value) :-
    Table = ht(Size, Buckets),
    bucket(Buckets, Key, Position, Pairs),
    selectchk(Key-Value, Pairs, Others),
    setarg(Position, Buckets, Others),
    Smaller is Size - 1,
    setarg(1, Table, Smaller).

%! ht_gen(+Table, ?Key, ?Value)
%  Table maps Key to Value, for each key in no particular order.
ht_gen(Table, Key, Value) :-
    entries(Table, Pairs),
    member(Key-Value, Pairs).

%! ht_pairs(?Table, ?Pairs)
%  Pairs are the Key-Value pairs of Table in ascending order; either may be given.
ht_pairs(Table, Pairs) :-
    (   var(Table)
    ->  must_be(list, Pairs),
        ht_new(Table),
        maplist(put_pair(Table), Pairs)
    ;   entries(Table, Unsorted),
        keysort(Unsorted, Pairs)
    ).

put_pair(Table, Key-Value) :-
    ht_put(Table, Key, Value).

%! ht_keys(+Table, -Keys)
%  Keys are the keys of Table in ascending order.
ht_keys(Table, Keys) :-
    ht_pairs(Table, Pairs),
    pairs_keys(Pairs, Keys).
