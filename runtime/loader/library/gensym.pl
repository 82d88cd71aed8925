% Fresh atoms, numbered from a stem.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

% The keys of the flags that count, since flag/3 is atomic.
:- dynamic(counter/1).

%! gensym(+Stem, -Atom)
%  Atom is Stem followed by the next number for that stem, starting at 1.
gensym(Stem, Atom) :-
    key(Stem, Key),
    flag(Key, Last, Last + 1),
    (   Last =:= 0,
        \+ counter(Key)
    ->  assertz(counter(Key))
    ;   true
    ),
    Number is Last + 1,
    atomic_list_concat([Stem, Number], Atom).

key(Stem, Key) :-
    must_be(atomic, Stem),
    atomic_list_concat(['$gensym ', Stem], Key).

%! reset_gensym
%  Starts every stem again from 1.
reset_gensym :-
    forall(counter(Key), flag(Key, _, 0)).

%! reset_gensym(+Stem)
%  Starts Stem again from 1.
reset_gensym(Stem) :-
    key(Stem, Key),
    flag(Key, _, 0).
