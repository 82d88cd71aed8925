% Small predicates for the tests and the benchmark of typed calls.

:- use_module(shapes).

:- dynamic(greeting/1).
:- initialization(forall(greeting(Text), writeln(Text))).

% The family program has a father/2 too.
father(cronus, zeus).
father(zeus, ares).
father(zeus, athena).

add(X, Y, Sum) :- Sum is X + Y.

mean(Numbers, Mean) :-
    sum_list(Numbers, Sum),
    length(Numbers, Count),
    Mean is Sum / Count.

first_words(Lines, Words) :- findall(Word, member([Word|_], Lines), Words).

row_sums(Rows, Sums) :- maplist(sum_list, Rows, Sums).

mixed(1).
mixed(two).
mixed(3).

natural(N) :- from(0, N).

from(N, N).
from(N, Later) :- Next is N + 1, from(Next, Later).

count(Steps, Count) :- count(Steps, 0, Count).

count(0, Count, Count) :- !.
count(Left, Done, Count) :-
    Fewer is Left - 1,
    More is Done + 1,
    count(Fewer, More, Count).

depth(0, 0) :- !.
depth(Levels, Depth) :-
    Fewer is Levels - 1,
    depth(Fewer, Below),
    Depth is Below + 1.

spin :- spin(0).

spin(N) :- Next is 1 - N, spin(Next).

grow :- grow([]).

grow(List) :- grow([List|List]), List \== done.

type(Term, Type) :- ( string(Term) -> Type = string ; Type = other ).

is_long(Text, IsLong) :- ( string(Text), string_length(Text, N), N > 3 -> IsLong = true ; IsLong = false ).

% Compiles maplist/3, with a direct call of its closure.
fathers(Children, Fathers) :- maplist(child_of, Children, Fathers).

child_of(Child, Father) :- father(Father, Child).

:- dynamic(stock/3).

stock_of(Item, Count) :- stock(Item, _, Count).
