% Reference: swipl
% predicate_property/2 tells how a predicate was written, and whether a library supplies it.
:- expects_dialect(swi).

:- det(checked/1).
checked(1).

matching(X) => X = 1.

letter --> [a].

:- table letters//0.
letters --> letters, letter.
letters --> [].

plain(1).

main :-
    forall(member(Head, [checked(_), matching(_), letter(_, _), letters(_, _), plain(_), last(_, _), atom(_)]),
           ( findall(Name, has(Head, Name), Found),
             sort(Found, Names),
             functor(Head, Functor, _),
             print(Functor-Names), nl )).

has(Head, Name) :-
    member(Property, [det, ssu, non_terminal, autoload(_)]),
    predicate_property(Head, Property),
    functor(Property, Name, _).
