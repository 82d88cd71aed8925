% The list predicates of GNU Prolog, SWI-Prolog and SICStus Prolog.

:- module(lists,
          [ append/2, append/3, member/2, memberchk/2, nonmember/2, non_member/2,
            select/3, select/4, selectchk/3, selectchk/4, delete/3, substitute/4,
            reverse/2, permutation/2, flatten/2, transpose/2,
            prefix/2, suffix/2, sublist/2, subseq/3, nextto/3, last/2,
            same_length/2, same_length/3, proper_length/2,
            nth/3, nth/4, nth0/3, nth0/4, nth1/3, nth1/4,
            sum_list/2, sumlist/2, max_list/2, min_list/2, numlist/3,
            max_member/2, max_member/3, min_member/2, min_member/3,
            is_set/1, no_doubles/1, list_to_set/2, remove_dups/2, remove_duplicates/2,
            clumped/2, clumps/2, keys_and_values/3,
            subtract/3, intersection/3, union/3, subset/2
          ]).

:- meta_predicate
    max_member(2, -, +),
    min_member(2, -, +).

%! append(+Lists, -List)
%  List is the concatenation of the lists in Lists.
append(Lists, List) :-
    (   is_list(Lists)
    ->  append_all(Lists, List)
    ;   must_be(list, Lists)
    ).

append_all([], []).
append_all([List|Lists], All) :-
    append(List, Rest, All),
    append_all(Lists, Rest).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
append([], List, List).
append([X|Front], Back, [X|List]) :-
    append(Front, Back, List).

%! member(?X, ?List)
%  X is an element of List.
member(X, [First|Others]) :-
    first_or_other(Others, First, X).

% With the rest of the list at hand, the last element leaves no choicepoint.
first_or_other(_, X, X).
first_or_other([Next|Others], _, X) :-
    first_or_other(Others, Next, X).

%! memberchk(?X, ?List)
%  X unifies with the first element of List that it can.
memberchk(X, [Y|Ys]) :-
    (   X = Y
    ->  true
    ;   memberchk(X, Ys)
    ).

%! nonmember(?X, +List)
%  X unifies with no element of List.
nonmember(X, List) :-
    \+ memberchk(X, List).

%! non_member(?X, +List)
%  The same as nonmember/2.
non_member(X, List) :-
    \+ memberchk(X, List).

%! select(?X, ?List, ?Rest)
%  Rest is List without one occurrence of X.
select(X, [X|Xs], Xs).
select(X, [Y|Ys], [Y|Rest]) :-
    select(X, Ys, Rest).

%! select(?X, ?Xs, ?Y, ?Ys)
%  Ys is Xs with one occurrence of X replaced by Y.
select(X, [X|Rest], Y, [Y|Rest]).
select(X, [Z|Xs], Y, [Z|Ys]) :-
    select(X, Xs, Y, Ys).

%! selectchk(?X, ?List, ?Rest)
%  Rest is List without the first element that unifies with X.
selectchk(X, List, Rest) :-
    select(X, List, Remaining),
    !,
    Rest = Remaining.

%! selectchk(?X, ?Xs, ?Y, ?Ys)
%  The first answer of select/4.
selectchk(X, Xs, Y, Ys) :-
    select(X, Xs, Y, Ys),
    !.

%! delete(+List, @X, -Rest)
%  Rest is List without the elements identical to X (in the swi dialect, those that unify with it).
delete(List, X, Rest) :-
    (   '$dialect'(swi)
    ->  delete_unifiable(List, X, Rest)
    ;   delete_identical(List, X, Rest)
    ).

delete_unifiable([], _, []).
delete_unifiable([Y|Ys], X, Rest) :-
    (   Y \= X
    ->  Rest = [Y|Kept],
        delete_unifiable(Ys, X, Kept)
    ;   delete_unifiable(Ys, X, Rest)
    ).

delete_identical([], _, []).
delete_identical([Y|Ys], X, Rest) :-
    (   Y == X
    ->  delete_identical(Ys, X, Rest)
    ;   Rest = [Y|Kept],
        delete_identical(Ys, X, Kept)
    ).

%! substitute(@Old, +Olds, ?New, -News)
%  News is Olds with New in place of every element identical to Old.
substitute(Old, Olds, New, News) :-
    substitute_each(Olds, Old, New, News).

substitute_each([], _, _, []).
substitute_each([X|Xs], Old, New, [Y|Ys]) :-
    (   X == Old
    ->  Y = New
    ;   Y = X
    ),
    substitute_each(Xs, Old, New, Ys).

%! reverse(?List, ?Reversed)
%  Reversed has the elements of List in the opposite order.
reverse(List, Reversed) :-
    (   var(Reversed)
    ->  reverse_onto(List, [], Reversed)
    ;   same_length(List, Reversed),    % Ends the search when List is partial.
        reverse_onto(List, [], Reversed)
    ).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Seen, Reversed) :-
    reverse_onto(Xs, [X|Seen], Reversed).

%! permutation(?List, ?Permuted)
%  Permuted has the elements of List in some order.
permutation(List, Permuted) :-
    (   is_list(List)
    ->  true
    ;   '$dialect'(swi)
    ->  must_be(list_or_partial_list, List),
        must_be(list_or_partial_list, Permuted)
    ;   true
    ),
    same_length(List, Permuted),
    permute(List, Permuted).

permute([], []).
permute([X|Xs], [First|Permuted]) :-
    select(First, [X|Xs], Rest),
    permute(Rest, Permuted).

%! flatten(+Nested, -Flat)
%  Flat holds the elements of Nested and of the lists within it, at any depth.
flatten(Nested, Flat) :-
    flatten_onto(Nested, Leaves, []),
    Flat = Leaves.

flatten_onto(Term, Leaves, Rest) :-
    (   var(Term)
    ->  Leaves = [Term|Rest]
    ;   Term == []
    ->  Leaves = Rest
    ;   Term = [Head|Tail]
    ->  flatten_onto(Head, Leaves, Middle),
        flatten_onto(Tail, Middle, Rest)
    ;   Leaves = [Term|Rest]
    ).

%! transpose(+Rows, ?Columns)
%  Columns are the columns of the matrix whose rows are Rows.
transpose([], []).
transpose([Row|Rows], Columns) :-
    columns(Row, [Row|Rows], Columns).

columns([], Rows, []) :-
    all_empty(Rows).
columns([_|Remaining], Rows, [Column|Columns]) :-
    first_column(Rows, Column, Tails),
    columns(Remaining, Tails, Columns).

all_empty([]).
all_empty([[]|Rows]) :-
    all_empty(Rows).

first_column([], [], []).
first_column([[X|Tail]|Rows], [X|Column], [Tail|Tails]) :-
    first_column(Rows, Column, Tails).

%! prefix(?Prefix, ?List)
%  List starts with Prefix.
prefix([], _).
prefix([X|Prefix], [X|List]) :-
    prefix(Prefix, List).

%! suffix(?Suffix, ?List)
%  List ends with Suffix.
suffix(List, List).
suffix(Suffix, [_|List]) :-
    suffix(Suffix, List).

%! sublist(?Part, +List)
%  Part has some of the elements of List, in the same order.
sublist(List, List).
sublist(Part, [X|Xs]) :-
    proper_sublist(Xs, X, Part).

proper_sublist(Xs, _, Xs).
proper_sublist([Y|Ys], _, Part) :-
    proper_sublist(Ys, Y, Part).
proper_sublist([Y|Ys], X, [X|Part]) :-
    proper_sublist(Ys, Y, Part).

%! subseq(?List, ?Part, ?Rest)
%  List is an interleaving of Part and Rest.
subseq([], [], []).
subseq([X|Xs], Part, [X|Rest]) :-
    subseq(Xs, Part, Rest).
subseq([X|Xs], [X|Part], Rest) :-
    subseq(Xs, Part, Rest).

%! nextto(?X, ?Y, ?List)
%  Y comes directly after X in List.
nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|List]) :-
    nextto(X, Y, List).

%! last(?List, ?Last)
%  Last is the last element of List.
last([X|Xs], Last) :-
    last_from(Xs, X, Last).

last_from([], Last, Last).
last_from([X|Xs], _, Last) :-
    last_from(Xs, X, Last).

%! same_length(?Xs, ?Ys)
%  Xs and Ys are lists of one length.
same_length([], []).
same_length([_|Xs], [_|Ys]) :-
    same_length(Xs, Ys).

%! same_length(?Xs, ?Ys, ?Length)
%  Xs and Ys are both lists of Length elements.
same_length(Xs, Ys, Length) :-
    (   integer(Length)
    ->  length(Xs, Length),
        length(Ys, Length)
    ;   same_length(Xs, Ys),
        length(Xs, Length)
    ).

%! proper_length(@List, -Length)
%  List is a complete list of Length elements.
proper_length(List, Length) :-
    is_list(List),
    length(List, Length).

%! nth(?Index, ?List, ?X)
%  The same as nth1/3.
nth(Index, List, X) :-
    nth1(Index, List, X).

%! nth(?Index, ?List, ?X, ?Rest)
%  The same as nth1/4.
nth(Index, List, X, Rest) :-
    nth1(Index, List, X, Rest).

%! nth0(?Index, ?List, ?X)
%  X is the element of List at Index, counting from 0.
nth0(Index, List, X) :-
    (   integer(Index)
    ->  Index >= 0,
        element_at(Index, List, X)
    ;   var(Index)
    ->  List = [First|Others],
        index_of(Others, First, X, 0, Index)
    ;   bad_index(Index)
    ).

%! nth1(?Index, ?List, ?X)
%  X is the element of List at Index, counting from 1.
nth1(Index, List, X) :-
    (   integer(Index)
    ->  Index >= 1,
        Skip is Index - 1,
        element_at(Skip, List, X)
    ;   var(Index)
    ->  List = [First|Others],
        index_of(Others, First, X, 1, Index)
    ;   bad_index(Index)
    ).

element_at(Skip, [Y|Ys], X) :-
    (   Skip =:= 0
    ->  X = Y
    ;   Fewer is Skip - 1,
        element_at(Fewer, Ys, X)
    ).

index_of(_, X, X, Index, Index).
index_of([Y|Ys], _, X, Here, Index) :-
    Next is Here + 1,
    index_of(Ys, Y, X, Next, Index).

% GNU Prolog just fails.
bad_index(Index) :-
    '$dialect'(swi),
    type_error(integer, Index).

negative_index(Index) :-
    Index < 0,
    '$dialect'(swi),
    type_error(nonneg, Index).

%! nth0(?Index, ?List, ?X, ?Rest)
%  X is the element of List at Index, counting from 0, and Rest holds the others.
nth0(Index, List, X, Rest) :-
    (   integer(Index)
    ->  ( Index >= 0 -> true ; negative_index(Index) ),
        remove_at(Index, List, X, Rest)
    ;   var(Index)
    ->  remove_any(List, X, Rest, 0, Index)
    ;   bad_index(Index)
    ).

%! nth1(?Index, ?List, ?X, ?Rest)
%  X is the element of List at Index, counting from 1, and Rest holds the others.
nth1(Index, List, X, Rest) :-
    (   integer(Index)
    ->  ( Index >= 1 -> true ; negative_index(Index) ),
        Skip is Index - 1,
        remove_at(Skip, List, X, Rest)
    ;   var(Index)
    ->  remove_any(List, X, Rest, 1, Index)
    ;   bad_index(Index)
    ).

remove_at(Skip, [Y|Ys], X, Rest) :-
    (   Skip =:= 0
    ->  X = Y,
        Rest = Ys
    ;   Fewer is Skip - 1,
        Rest = [Y|Others],
        remove_at(Fewer, Ys, X, Others)
    ).

remove_any([X|Rest], X, Rest, Index, Index).
remove_any([Y|Ys], X, [Y|Rest], Here, Index) :-
    Next is Here + 1,
    remove_any(Ys, X, Rest, Next, Index).

%! sum_list(+Numbers, -Sum)
%  Sum is the sum of Numbers.
sum_list(Numbers, Sum) :-
    sum_from(Numbers, 0, Sum).

%! sumlist(+Numbers, -Sum)
%  The same as sum_list/2.
sumlist(Numbers, Sum) :-
    sum_from(Numbers, 0, Sum).

sum_from([], Sum, Sum).
sum_from([X|Xs], SoFar, Sum) :-
    Next is SoFar + X,
    sum_from(Xs, Next, Sum).

%! max_list(+Numbers, -Max)
%  Max is the greatest of Numbers, of which there is at least one.
max_list([X|Xs], Max) :-
    max_from(Xs, X, Max).

max_from([], Max, Max).
max_from([X|Xs], SoFar, Max) :-
    Next is max(SoFar, X),
    max_from(Xs, Next, Max).

%! min_list(+Numbers, -Min)
%  Min is the least of Numbers, of which there is at least one.
min_list([X|Xs], Min) :-
    min_from(Xs, X, Min).

min_from([], Min, Min).
min_from([X|Xs], SoFar, Min) :-
    Next is min(SoFar, X),
    min_from(Xs, Next, Min).

%! numlist(+Low, +High, -List)
%  List holds the integers from Low to High, of which there is at least one.
numlist(Low, High, List) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        integers(Low, High, List)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

integers(Low, High, [Low|Rest]) :-
    (   Low =:= High
    ->  Rest = []
    ;   Next is Low + 1,
        integers(Next, High, Rest)
    ).

%! max_member(-Max, +List)
%  Max is the last element of List in the standard order of terms.
max_member(Max, [X|Xs]) :-
    latest(Xs, X, Max).

latest([], Max, Max).
latest([X|Xs], SoFar, Max) :-
    (   X @> SoFar
    ->  latest(Xs, X, Max)
    ;   latest(Xs, SoFar, Max)
    ).

%! min_member(-Min, +List)
%  Min is the first element of List in the standard order of terms.
min_member(Min, [X|Xs]) :-
    earliest(Xs, X, Min).

earliest([], Min, Min).
earliest([X|Xs], SoFar, Min) :-
    (   X @< SoFar
    ->  earliest(Xs, X, Min)
    ;   earliest(Xs, SoFar, Min)
    ).

%! max_member(:AtMost, -Max, +List)
%  Max is the greatest element of List, where AtMost compares as @=< does.
max_member(AtMost, Max, [X|Xs]) :-
    greatest(Xs, AtMost, X, Max).

greatest([], _, Max, Max).
greatest([X|Xs], AtMost, SoFar, Max) :-
    (   call(AtMost, X, SoFar)
    ->  greatest(Xs, AtMost, SoFar, Max)
    ;   greatest(Xs, AtMost, X, Max)
    ).

%! min_member(:AtMost, -Min, +List)
%  Min is the least element of List, where AtMost compares as @=< does.
min_member(AtMost, Min, [X|Xs]) :-
    least(Xs, AtMost, X, Min).

least([], _, Min, Min).
least([X|Xs], AtMost, SoFar, Min) :-
    (   call(AtMost, SoFar, X)
    ->  least(Xs, AtMost, SoFar, Min)
    ;   least(Xs, AtMost, X, Min)
    ).

%! is_set(@List)
%  List is a complete list with no two identical elements.
is_set(List) :-
    is_list(List),
    sort(List, Distinct),
    same_length(List, Distinct).

%! no_doubles(@List)
%  The same as is_set/1.
no_doubles(List) :-
    is_set(List).

%! list_to_set(+List, -Set)
%  Set is List with only the first of each group of identical elements.
list_to_set(List, Set) :-
    must_be(list, List),
    with_marks(List, Marked),
    keysort(Marked, Sorted),
    mark_repeats(Sorted),
    unmarked(Marked, Set).

with_marks([], []).
with_marks([X|Xs], [X-_|Marked]) :-
    with_marks(Xs, Marked).

% The sort is stable, so the first of a run is the first occurrence.
mark_repeats([]).
mark_repeats([X-_|Sorted]) :-
    mark_repeats(Sorted, X).

mark_repeats([], _).
mark_repeats([X-Mark|Sorted], Previous) :-
    (   X == Previous
    ->  Mark = repeat
    ;   true
    ),
    mark_repeats(Sorted, X).

unmarked([], []).
unmarked([X-Mark|Marked], Set) :-
    (   var(Mark)
    ->  Set = [X|Rest],
        unmarked(Marked, Rest)
    ;   unmarked(Marked, Set)
    ).

%! remove_dups(+List, -Set)
%  The same as list_to_set/2.
remove_dups(List, Set) :-
    list_to_set(List, Set).

%! remove_duplicates(+List, -Set)
%  The same as list_to_set/2.
remove_duplicates(List, Set) :-
    list_to_set(List, Set).

%! clumped(+List, -Counts)
%  Counts has an Element-Count pair for each run of identical elements in List.
clumped([], []).
clumped([X|Xs], [X-Count|Counts]) :-
    count_run(Xs, X, 1, Count, Rest),
    clumped(Rest, Counts).

count_run([], _, Count, Count, []).
count_run([Y|Ys], X, SoFar, Count, Rest) :-
    (   Y == X
    ->  Next is SoFar + 1,
        count_run(Ys, X, Next, Count, Rest)
    ;   Count = SoFar,
        Rest = [Y|Ys]
    ).

%! clumps(+List, -Runs)
%  Runs are the runs of identical elements in List.
clumps([], []).
clumps([X|Xs], [[X|Run]|Runs]) :-
    take_run(Xs, X, Run, Rest),
    clumps(Rest, Runs).

take_run([], _, [], []).
take_run([Y|Ys], X, Run, Rest) :-
    (   Y == X
    ->  Run = [Y|More],
        take_run(Ys, X, More, Rest)
    ;   Run = [],
        Rest = [Y|Ys]
    ).

%! keys_and_values(?Pairs, ?Keys, ?Values)
%  The same as pairs_keys_values/3.
keys_and_values(Pairs, Keys, Values) :-
    pairs_keys_values(Pairs, Keys, Values).

%! subtract(+List, +Unwanted, -Rest)
%  Rest is List without the elements that memberchk/2 finds in Unwanted.
subtract([], _, Rest) :-
    !,
    Rest = [].
subtract([X|Xs], Unwanted, Rest) :-
    (   memberchk(X, Unwanted)
    ->  subtract(Xs, Unwanted, Rest)
    ;   Rest = [X|Kept],
        subtract(Xs, Unwanted, Kept)
    ).

%! intersection(+Xs, +Ys, -Common)
%  Common holds the elements of Xs that memberchk/2 finds in Ys.
intersection([], _, Common) :-
    !,
    Common = [].
intersection([X|Xs], Ys, Common) :-
    (   memberchk(X, Ys)
    ->  Common = [X|Rest],
        intersection(Xs, Ys, Rest)
    ;   intersection(Xs, Ys, Common)
    ).

%! union(+Xs, +Ys, -Union)
%  Union is the elements of Xs that are not in Ys, followed by Ys.
union([], Ys, Union) :-
    !,
    Union = Ys.
union([X|Xs], Ys, Union) :-
    (   memberchk(X, Ys)
    ->  union(Xs, Ys, Union)
    ;   Union = [X|Rest],
        union(Xs, Ys, Rest)
    ).

%! subset(+Xs, +Ys)
%  Every element of Xs is found in Ys by memberchk/2.
subset([], _) :-
    !.
subset([X|Xs], Ys) :-
    memberchk(X, Ys),
    subset(Xs, Ys).
