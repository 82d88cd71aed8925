% Calling a goal on each element of a list.
%
% Each predicate hands over to a loop that takes the list first, so that clause selection is by
% the first argument.

:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7, maplist/8, maplist/9,
            foldl/4, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5, scanl/6, scanl/7,
            include/3, exclude/3, partition/4, partition/5, convlist/3, scanlist/4, checklist/2
          ]).

:- meta_predicate
    maplist(1, ?),
    maplist(2, ?, ?),
    maplist(3, ?, ?, ?),
    maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    maplist(7, ?, ?, ?, ?, ?, ?, ?),
    maplist(8, ?, ?, ?, ?, ?, ?, ?, ?),
    foldl(3, ?, ?, ?),
    foldl(4, ?, ?, ?, ?),
    foldl(5, ?, ?, ?, ?, ?),
    foldl(6, ?, ?, ?, ?, ?, ?),
    scanl(3, ?, ?, ?),
    scanl(4, ?, ?, ?, ?),
    scanl(5, ?, ?, ?, ?, ?),
    scanl(6, ?, ?, ?, ?, ?, ?),
    include(1, +, -),
    exclude(1, +, -),
    partition(1, +, -, -),
    partition(2, +, -, -, -),
    convlist(2, +, -),
    scanlist(3, +, +, -),
    checklist(1, +).

%! maplist(:Goal, ?Xs)
%  Goal holds for each element of Xs.
maplist(Goal, Xs) :-
    map_loop(Xs, Goal).

map_loop([], _).
map_loop([X|Xs], Goal) :-
    call(Goal, X),
    map_loop(Xs, Goal).

%! maplist(:Goal, ?Xs, ?Ys)
%  Goal holds for the elements at each position of two lists.
maplist(Goal, Xs, Ys) :-
    map_loop(Xs, Ys, Goal).

map_loop([], [], _).
map_loop([X|Xs], [Y|Ys], Goal) :-
    call(Goal, X, Y),
    map_loop(Xs, Ys, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs)
%  Goal holds for the elements at each position of three lists.
maplist(Goal, Xs, Ys, Zs) :-
    map_loop(Xs, Ys, Zs, Goal).

map_loop([], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, X, Y, Z),
    map_loop(Xs, Ys, Zs, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us)
%  Goal holds for the elements at each position of four lists.
maplist(Goal, Xs, Ys, Zs, Us) :-
    map_loop(Xs, Ys, Zs, Us, Goal).

map_loop([], [], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal) :-
    call(Goal, X, Y, Z, U),
    map_loop(Xs, Ys, Zs, Us, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs)
%  Goal holds for the elements at each position of five lists.
maplist(Goal, Xs, Ys, Zs, Us, Vs) :-
    map_loop(Xs, Ys, Zs, Us, Vs, Goal).

map_loop([], [], [], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], Goal) :-
    call(Goal, X, Y, Z, U, V),
    map_loop(Xs, Ys, Zs, Us, Vs, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs, ?Ws)
%  Goal holds for the elements at each position of six lists.
maplist(Goal, Xs, Ys, Zs, Us, Vs, Ws) :-
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Goal).

map_loop([], [], [], [], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], [W|Ws], Goal) :-
    call(Goal, X, Y, Z, U, V, W),
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs, ?Ws, ?Ps)
%  Goal holds for the elements at each position of seven lists.
maplist(Goal, Xs, Ys, Zs, Us, Vs, Ws, Ps) :-
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Ps, Goal).

map_loop([], [], [], [], [], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], [W|Ws], [P|Ps], Goal) :-
    call(Goal, X, Y, Z, U, V, W, P),
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Ps, Goal).

%! maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs, ?Ws, ?Ps, ?Qs)
%  Goal holds for the elements at each position of eight lists.
maplist(Goal, Xs, Ys, Zs, Us, Vs, Ws, Ps, Qs) :-
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Ps, Qs, Goal).

map_loop([], [], [], [], [], [], [], [], _).
map_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], [W|Ws], [P|Ps], [Q|Qs], Goal) :-
    call(Goal, X, Y, Z, U, V, W, P, Q),
    map_loop(Xs, Ys, Zs, Us, Vs, Ws, Ps, Qs, Goal).

%! foldl(:Goal, ?Xs, +Start, -End)
%  Folds Xs from the left with call(Goal, X, Before, After).
foldl(Goal, Xs, Start, End) :-
    fold_loop(Xs, Goal, Start, End).

fold_loop([], _, End, End).
fold_loop([X|Xs], Goal, Before, End) :-
    call(Goal, X, Before, After),
    fold_loop(Xs, Goal, After, End).

%! foldl(:Goal, ?Xs, ?Ys, +Start, -End)
%  Folds two lists from the left with call(Goal, X, Y, Before, After).
foldl(Goal, Xs, Ys, Start, End) :-
    fold_loop(Xs, Ys, Goal, Start, End).

fold_loop([], [], _, End, End).
fold_loop([X|Xs], [Y|Ys], Goal, Before, End) :-
    call(Goal, X, Y, Before, After),
    fold_loop(Xs, Ys, Goal, After, End).

%! foldl(:Goal, ?Xs, ?Ys, ?Zs, +Start, -End)
%  Folds three lists from the left with call(Goal, X, Y, Z, Before, After).
foldl(Goal, Xs, Ys, Zs, Start, End) :-
    fold_loop(Xs, Ys, Zs, Goal, Start, End).

fold_loop([], [], [], _, End, End).
fold_loop([X|Xs], [Y|Ys], [Z|Zs], Goal, Before, End) :-
    call(Goal, X, Y, Z, Before, After),
    fold_loop(Xs, Ys, Zs, Goal, After, End).

%! foldl(:Goal, ?Xs, ?Ys, ?Zs, ?Us, +Start, -End)
%  Folds four lists from the left with call(Goal, X, Y, Z, U, Before, After).
foldl(Goal, Xs, Ys, Zs, Us, Start, End) :-
    fold_loop(Xs, Ys, Zs, Us, Goal, Start, End).

fold_loop([], [], [], [], _, End, End).
fold_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal, Before, End) :-
    call(Goal, X, Y, Z, U, Before, After),
    fold_loop(Xs, Ys, Zs, Us, Goal, After, End).

%! scanl(:Goal, ?Xs, +Start, -Values)
%  Values are Start and each value that foldl/4 passes through.
scanl(Goal, Xs, Start, [Start|Values]) :-
    scan_loop(Xs, Goal, Start, Values).

scan_loop([], _, _, []).
scan_loop([X|Xs], Goal, Before, [After|Values]) :-
    call(Goal, X, Before, After),
    scan_loop(Xs, Goal, After, Values).

%! scanl(:Goal, ?Xs, ?Ys, +Start, -Values)
%  Values are Start and each value that foldl/5 passes through.
scanl(Goal, Xs, Ys, Start, [Start|Values]) :-
    scan_loop(Xs, Ys, Goal, Start, Values).

scan_loop([], [], _, _, []).
scan_loop([X|Xs], [Y|Ys], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Before, After),
    scan_loop(Xs, Ys, Goal, After, Values).

%! scanl(:Goal, ?Xs, ?Ys, ?Zs, +Start, -Values)
%  Values are Start and each value that foldl/6 passes through.
scanl(Goal, Xs, Ys, Zs, Start, [Start|Values]) :-
    scan_loop(Xs, Ys, Zs, Goal, Start, Values).

scan_loop([], [], [], _, _, []).
scan_loop([X|Xs], [Y|Ys], [Z|Zs], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Z, Before, After),
    scan_loop(Xs, Ys, Zs, Goal, After, Values).

%! scanl(:Goal, ?Xs, ?Ys, ?Zs, ?Us, +Start, -Values)
%  Values are Start and each value that foldl/7 passes through.
scanl(Goal, Xs, Ys, Zs, Us, Start, [Start|Values]) :-
    scan_loop(Xs, Ys, Zs, Us, Goal, Start, Values).

scan_loop([], [], [], [], _, _, []).
scan_loop([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Z, U, Before, After),
    scan_loop(Xs, Ys, Zs, Us, Goal, After, Values).

%! scanlist(:Goal, +Xs, +Start, -End)
%  SICStus Prolog's name for foldl/4.
scanlist(Goal, Xs, Start, End) :-
    fold_loop(Xs, Goal, Start, End).

%! checklist(:Goal, +Xs)
%  An old name for maplist/2.
checklist(Goal, Xs) :-
    map_loop(Xs, Goal).

%! include(:Test, +List, -Included)
%  Included holds the elements of List that pass Test.
include(Test, List, Included) :-
    include_loop(List, Test, Included).

include_loop([], _, []).
include_loop([X|Xs], Test, Included) :-
    (   call(Test, X)
    ->  Included = [X|Rest]
    ;   Included = Rest
    ),
    include_loop(Xs, Test, Rest).

%! exclude(:Test, +List, -Kept)
%  Kept holds the elements of List that fail Test.
exclude(Test, List, Kept) :-
    exclude_loop(List, Test, Kept).

exclude_loop([], _, []).
exclude_loop([X|Xs], Test, Kept) :-
    (   call(Test, X)
    ->  Kept = Rest
    ;   Kept = [X|Rest]
    ),
    exclude_loop(Xs, Test, Rest).

%! partition(:Test, +List, -Passed, -Failed)
%  Splits List into the elements that pass Test and those that fail it.
partition(Test, List, Passed, Failed) :-
    partition_loop(List, Test, Passed, Failed).

partition_loop([], _, [], []).
partition_loop([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|Rest],
        partition_loop(Xs, Test, Rest, Failed)
    ;   Failed = [X|Rest],
        partition_loop(Xs, Test, Passed, Rest)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Splits List by whether call(Compare, X, Order) gives `<`, `=` or `>`.
partition(Compare, List, Less, Equal, Greater) :-
    partition_loop(List, Compare, Less, Equal, Greater).

partition_loop([], _, [], [], []).
partition_loop([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order = (<)
    ->  Less = [X|Rest],
        partition_loop(Xs, Compare, Rest, Equal, Greater)
    ;   Order = (=)
    ->  Equal = [X|Rest],
        partition_loop(Xs, Compare, Less, Rest, Greater)
    ;   Order = (>)
    ->  Greater = [X|Rest],
        partition_loop(Xs, Compare, Less, Equal, Rest)
    ;   domain_error(oneof([<, =, >]), Order)
    ).

%! convlist(:Goal, +Xs, -Ys)
%  Like maplist/3, but leaves out the elements on which Goal fails.
convlist(Goal, Xs, Ys) :-
    convert_loop(Xs, Goal, Ys).

convert_loop([], _, []).
convert_loop([X|Xs], Goal, Ys) :-
    (   call(Goal, X, Y)
    ->  Ys = [Y|Rest]
    ;   Ys = Rest
    ),
    convert_loop(Xs, Goal, Rest).
