% Random choices, drawn from the engine's generator.

:- module(random,
          [ random_between/3, random_member/2, random_select/3, random_permutation/2,
            random_subseq/3, random_numlist/4, random_perm2/4, randset/3, randseq/3,
            maybe/0, maybe/1, maybe/2
          ]).

%! random_between(+Low, +High, -X)
%  X is a random integer from Low to High, both included.
random_between(Low, High, X) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        X is Low + random(High - Low + 1)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

%! random_member(-X, +List)
%  X is a random element of List.
random_member(X, List) :-
    random_index(List, Index),
    nth0(Index, List, X).

random_index(List, Index) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length).

%! random_select(?X, ?List, ?Rest)
%  Takes a random X out of List, or puts X at a random place in Rest.
random_select(X, List, Rest) :-
    (   is_list(List)
    ->  random_index(List, Index)
    ;   random_index([X|Rest], Index)
    ),
    nth0(Index, List, X, Rest).

%! random_permutation(?List, ?Shuffled)
%  Shuffled has the elements of List in a random order.
random_permutation(List, Shuffled) :-
    (   is_list(List)
    ->  shuffle(List, Shuffled)
    ;   is_list(Shuffled)
    ->  shuffle(Shuffled, List)
    ;   must_be(list, List)
    ).

shuffle(List, Shuffled) :-
    with_random_keys(List, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Shuffled).

with_random_keys([], []).
with_random_keys([X|Xs], [Key-X|Keyed]) :-
    Key is random_float,
    with_random_keys(Xs, Keyed).

%! random_subseq(+List, -Chosen, -Rest)
%  Each element of List goes to Chosen or to Rest with equal chance.
random_subseq(List, Chosen, Rest) :-
    partition(chosen(0.5), List, Chosen, Rest).

chosen(Chance, _) :-
    maybe(Chance).

%! random_numlist(+Chance, +Low, +High, -List)
%  List has each integer from Low to High with this Chance.
random_numlist(Chance, Low, High, List) :-
    findall(X, ( between(Low, High, X), maybe(Chance) ), List).

%! random_perm2(?A, ?B, ?X, ?Y)
%  X and Y are A and B, swapped or not with equal chance.
random_perm2(A, B, X, Y) :-
    (   maybe
    ->  X-Y = A-B
    ;   X-Y = B-A
    ).

%! randset(+Count, +High, -Set)
%  Set is an ordered set of Count random integers from 1 to High.
randset(Count, High, Set) :-
    must_be(nonneg, Count),
    must_be(integer, High),
    Count =< High,
    First is High - Count + 1,
    empty_assoc(None),
    sample(First, High, None, Chosen),
    assoc_to_keys(Chosen, Set).

% Floyd's method: one draw for each element, however large High is.
sample(Top, High, SoFar, Chosen) :-
    (   Top > High
    ->  Chosen = SoFar
    ;   Drawn is 1 + random(Top),
        (   get_assoc(Drawn, SoFar, _)
        ->  put_assoc(Top, SoFar, true, More)
        ;   put_assoc(Drawn, SoFar, true, More)
        ),
        Next is Top + 1,
        sample(Next, High, More, Chosen)
    ).

%! randseq(+Count, +High, -List)
%  Like randset/3, in a random order.
randseq(Count, High, List) :-
    randset(Count, High, Set),
    shuffle(Set, List).

%! maybe
%  Succeeds half of the time.
maybe :-
    random(2) =:= 0.

%! maybe(+Chance)
%  Succeeds with this Chance, from 0.0 to 1.0.
maybe(Chance) :-
    must_be(between(0.0, 1.0), Chance),
    random_float < Chance.

%! maybe(+Times, +OutOf)
%  Succeeds on average Times in OutOf.
maybe(Times, OutOf) :-
    must_be(positive_integer, OutOf),
    must_be(between(0, OutOf), Times),
    random(OutOf) < Times.
