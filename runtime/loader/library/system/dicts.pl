% Dicts. `Tag{b: 2, a: 1}` is the term '$dict'(Tag, a, 1, b, 2): its keys are in the standard order.

:- module(dicts,
          [ is_dict/1, is_dict/2, get_dict/3, get_dict/5, put_dict/3, put_dict/4, del_dict/4,
            dict_pairs/3, dict_create/3, dict_keys/2, dict_size/2, select_dict/3, (:<)/2, (>:<)/2,
            b_set_dict/3, nb_set_dict/3, nb_link_dict/3, '$dot'/3
          ]).

%! is_dict(@Term)
%  Term is a dict.
is_dict(Term) :-
    compound(Term),
    compound_name_arity(Term, '$dict', Arity),
    Arity /\ 1 =:= 1.

%! is_dict(@Term, ?Tag)
%  Term is a dict with Tag.
is_dict(Term, Tag) :-
    is_dict(Term),
    arg(1, Term, Tag).

%! dict_size(+Dict, -Size)
%  Dict has Size keys.
dict_size(Dict, Size) :-
    (   is_dict(Dict)
    ->  functor(Dict, _, Arity),
        Size is Arity >> 1
    ;   must_be(nonvar, Dict),
        type_error(dict, Dict)
    ).

expect_key(Key) :-
    ( ( atom(Key) ; integer(Key) ; Key == [] ) -> true ; must_be(nonvar, Key), type_error('dict-key', Key) ).

% The position of a key's value.
position(Dict, Key, Position) :-
    dict_size(Dict, Size),
    expect_key(Key),
    bisect(1, Size, Dict, Key, Position).

bisect(Low, High, Dict, Key, Position) :-
    Low =< High,
    Middle is (Low + High) >> 1,
    At is 2 * Middle,
    arg(At, Dict, Other),
    (   Key == Other
    ->  Position is At + 1
    ;   Key @< Other
    ->  Below is Middle - 1,
        bisect(Low, Below, Dict, Key, Position)
    ;   Above is Middle + 1,
        bisect(Above, High, Dict, Key, Position)
    ).

%! get_dict(?Key, +Dict, ?Value)
%  Dict has Value under Key.
get_dict(Key, Dict, Value) :-
    (   var(Key)
    ->  pairs_of(Dict, _, Pairs),
        member(Key-Value, Pairs)
    ;   position(Dict, Key, Position),
        arg(Position, Dict, Value)
    ).

%! get_dict(+Key, +Dict, ?Value, +NewValue, -NewDict)
%  Dict has Value under Key, where NewDict has NewValue.
get_dict(Key, Dict, Value, NewValue, NewDict) :-
    get_dict(Key, Dict, Value),
    put_dict(Key, Dict, NewValue, NewDict).

pairs_of(Dict, Tag, Pairs) :-
    dict_size(Dict, _),
    Dict =.. [_, Tag|Parts],
    paired(Parts, Pairs).

paired([], []).
paired([Key, Value|Parts], [Key-Value|Pairs]) :-
    paired(Parts, Pairs).

of_pairs(Pairs, Tag, Dict) :-
    unpaired(Pairs, Parts),
    Made =.. ['$dict', Tag|Parts],
    Dict = Made.

unpaired([], []).
unpaired([Key-Value|Pairs], [Key, Value|Parts]) :-
    unpaired(Pairs, Parts).

%! dict_pairs(?Dict, ?Tag, ?Pairs)
%  Dict has Tag, and Pairs are its `Key-Value` in the order of the keys.
dict_pairs(Dict, Tag, Pairs) :-
    (   var(Dict)
    ->  dict_create(Dict, Tag, Pairs)
    ;   pairs_of(Dict, Tag, Found),
        Pairs = Found
    ).

%! dict_keys(+Dict, -Keys)
%  Keys are those of Dict, in order.
dict_keys(Dict, Keys) :-
    pairs_of(Dict, _, Pairs),
    pairs_keys(Pairs, Keys).

%! dict_create(-Dict, ?Tag, +Entries)
%  Dict has the Entries, each written `Key-Value`, `Key=Value`, `Key:Value` or `Key(Value)`.
dict_create(Dict, Tag, Entries) :-
    must_be(list, Entries),
    maplist(as_pair, Entries, Pairs),
    keysort(Pairs, Sorted),
    (   nextto(Key-_, Same-_, Sorted),
        Key == Same
    ->  throw(error(duplicate_key(Key), _))
    ;   of_pairs(Sorted, Tag, Dict)
    ).

as_pair(Entry, Key-Value) :-
    must_be(nonvar, Entry),
    (   ( Entry = Key-Value ; Entry = (Key = Value) ; Entry = Key:Value ; Entry =.. [Key, Value] )
    ->  expect_key(Key)
    ;   type_error(pair, Entry)
    ).

given_pairs(Given, Pairs) :-
    ( is_list(Given) -> dict_create(Dict, _, Given) ; Dict = Given ),
    pairs_of(Dict, _, Pairs).

%! put_dict(+New, +Dict, -Changed)
%  Changed is Dict with the entries of New, which is a dict or a list.
put_dict(New, Dict, Changed) :-
    given_pairs(New, News),
    pairs_of(Dict, Tag, Olds),
    append(News, Olds, Both),
    sort(1, @<, Both, Pairs),
    of_pairs(Pairs, Tag, Changed).

%! put_dict(+Key, +Dict, +Value, -Changed)
%  Changed is Dict with Value under Key.
put_dict(Key, Dict, Value, Changed) :-
    expect_key(Key),
    put_dict('$dict'(_, Key, Value), Dict, Changed).

%! del_dict(?Key, +Dict, ?Value, -Smaller)
%  Smaller is Dict without Key, which had Value.
del_dict(Key, Dict, Value, Smaller) :-
    pairs_of(Dict, Tag, Pairs),
    ( var(Key) -> select(Key-Value, Pairs, Others) ; selectchk(Key-Value, Pairs, Others) ),
    of_pairs(Others, Tag, Smaller).

%! select_dict(+Part, +Dict, -Rest)
%  As `Part :< Dict`; Rest has the other keys.
select_dict(Part, Dict, Rest) :-
    Part :< Dict,
    pairs_of(Dict, _, Pairs),
    exclude(has_key(Part), Pairs, Others),
    of_pairs(Others, _, Rest).

has_key(Dict, Key-_) :-
    position(Dict, Key, _).

%! :<(+Part, +Dict)
%  The tags unify, and each entry of Part unifies with one of Dict.
Part :< Dict :-
    pairs_of(Part, Tag, Pairs),
    dict_size(Dict, _),
    arg(1, Dict, Tag),
    maplist(has_entry(Dict), Pairs).

has_entry(Dict, Key-Value) :-
    get_dict(Key, Dict, Value).

%! >:<(+One, +Other)
%  The tags unify, and so do the values of the keys that both dicts have.
One >:< Other :-
    pairs_of(One, Tag, Pairs),
    dict_size(Other, _),
    arg(1, Other, Tag),
    include(has_key(Other), Pairs, Shared),
    maplist(has_entry(Other), Shared).

known_position(Dict, Key, Position) :-
    ( position(Dict, Key, Position) -> true ; existence_error(key, Key, Dict) ).

%! b_set_dict(+Key, +Dict, +Value)
%  As setarg/3, for the value under Key.
b_set_dict(Key, Dict, Value) :-
    known_position(Dict, Key, Position),
    setarg(Position, Dict, Value).

%! nb_set_dict(+Key, +Dict, +Value)
%  As nb_setarg/3, for the value under Key.
nb_set_dict(Key, Dict, Value) :-
    known_position(Dict, Key, Position),
    nb_setarg(Position, Dict, Value).

%! nb_link_dict(+Key, +Dict, +Value)
%  As nb_linkarg/3, for the value under Key.
nb_link_dict(Key, Dict, Value) :-
    known_position(Dict, Key, Position),
    nb_linkarg(Position, Dict, Value).

% What the loader makes of `Given.Selector`, and of a `string` quasi quotation with variables.
'$dot'(Given, Pieces, String) :-
    Given == '$template',
    !,
    with_output_to(string(String), maplist(write, Pieces)).
'$dot'(Given, Selector, Value) :-
    ( is_list(Given) -> dict_create(Dict, _, Given) ; Dict = Given ),
    (   var(Selector)
    ->  get_dict(Selector, Dict, Value)
    ;   atomic(Selector)
    ->  known_position(Dict, Selector, Position),
        arg(Position, Dict, Value)
    ;   dict_size(Dict, _),
        function(Selector, Dict, Value)
    ).

function(get(Path), Dict, Value) :-
    !,
    at_path(Path, Dict, Value).
function(get(Path, Default), Dict, Value) :-
    !,
    ( at_path(Path, Dict, Found) -> Value = Found ; Value = Default ).
function(put(New), Dict, Changed) :-
    !,
    put_dict(New, Dict, Changed).
function(put(Path, Value), Dict, Changed) :-
    !,
    keys(Path, Keys, []),
    put_within(Keys, Dict, Value, Changed).
function(Selector, Dict, Value) :-
    arg(1, Dict, Module),
    must_be(atom, Module),
    compound_name_arguments(Selector, Name, Arguments),
    atom_concat('dict ', Name, Function),
    append(Arguments, [Dict, Value], All),
    Goal =.. [Function|All],
    call(Module:Goal).

at_path(Path, Dict, Value) :-
    (   nonvar(Path),
        Path = Outer/Key
    ->  at_path(Outer, Dict, Inner),
        get_dict(Key, Inner, Value)
    ;   get_dict(Path, Dict, Value)
    ).

keys(Path) -->
    ( { nonvar(Path), Path = Outer/Key } -> keys(Outer), [Key] ; [Path] ).

put_within([Key|Keys], Dict, Value, Changed) :-
    (   Keys == []
    ->  New = Value
    ;   ( get_dict(Key, Dict, Inner), is_dict(Inner) -> true ; Inner = '$dict'(_) ),
        put_within(Keys, Inner, Value, New)
    ),
    put_dict(Key, Dict, New, Changed).
