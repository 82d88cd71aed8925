% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2,
            group_pairs_by_key/2, transpose_pairs/2, map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs joins each of Keys to the value at the same position of Values.
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%! pairs_keys(?Pairs, ?Keys)
%  Keys are the keys of Pairs.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%! pairs_values(?Pairs, ?Values)
%  Values are the values of Pairs.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a Key-Values pair for each run of identical keys in Pairs.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    values_of_run(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

values_of_run([], _, [], []).
values_of_run([Pair|Pairs], Key, Values, Rest) :-
    (   Pair = Next-Value,
        Next == Key
    ->  Values = [Value|More],
        values_of_run(Pairs, Key, More, Rest)
    ;   Values = [],
        Rest = [Pair|Pairs]
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Swaps each key with its value, and sorts on the new keys.
transpose_pairs(Pairs, Transposed) :-
    swap_pairs(Pairs, Swapped),
    keysort(Swapped, Transposed).

swap_pairs([], []).
swap_pairs([Key-Value|Pairs], [Value-Key|Swapped]) :-
    swap_pairs(Pairs, Swapped).

%! map_list_to_pairs(:KeyOf, +Values, -Pairs)
%  Pairs gives each of Values the key from call(KeyOf, Value, Key).
map_list_to_pairs(KeyOf, Values, Pairs) :-
    add_keys(Values, KeyOf, Pairs).

add_keys([], _, []).
add_keys([Value|Values], KeyOf, [Key-Value|Pairs]) :-
    call(KeyOf, Value, Key),
    add_keys(Values, KeyOf, Pairs).
