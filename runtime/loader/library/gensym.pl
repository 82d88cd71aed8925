% Fresh atoms, numbered from a stem.

:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).

:- dynamic(last_number/2).

%! gensym(+Stem, -Atom)
%  Atom is Stem followed by the next number for that stem, starting at 1.
gensym(Stem, Atom) :-
    must_be(atomic, Stem),
    (   '$shares_flags'
    ->  '$seldom',
        with_mutex('$gensym', next_number(Stem, Number))
    ;   next_number(Stem, Number)
    ),
    atomic_list_concat([Stem, Number], Atom).

next_number(Stem, Number) :-
    (   retract(last_number(Stem, Last))
    ->  Number is Last + 1
    ;   Number = 1
    ),
    assertz(last_number(Stem, Number)).

%! reset_gensym
%  Starts every stem again from 1.
reset_gensym :-
    retractall(last_number(_, _)).

%! reset_gensym(+Stem)
%  Starts Stem again from 1.
reset_gensym(Stem) :-
    must_be(atomic, Stem),
    retractall(last_number(Stem, _)).
