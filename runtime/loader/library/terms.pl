% Comparing the shapes of terms, and rewriting their parts.

:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, same_functor/3, same_functor/4,
            mapargs/3, mapsubterms/3, foldsubterms/4
          ]).

:- meta_predicate
    mapargs(2, ?, ?),
    mapsubterms(2, +, -),
    foldsubterms(3, +, +, -).

%! variant(@A, @B)
%  A and B are the same but for the names of their variables.
variant(A, B) :-
    copy_term_nat(A, CopyOfA),
    copy_term_nat(B, CopyOfB),
    subsumes_term(CopyOfA, CopyOfB),
    subsumes_term(CopyOfB, CopyOfA).

%! subsumes(?General, @Specific)
%  Unifies the two terms if that binds no variable of Specific.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%! subsumes_chk(@General, @Specific)
%  An old name for subsumes_term/2.
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%! same_functor(?A, ?B)
%  A and B have the same name and arity.
same_functor(A, B) :-
    same_functor(A, B, _, _).

%! same_functor(?A, ?B, ?Arity)
%  A and B have the same name and this Arity.
same_functor(A, B, Arity) :-
    same_functor(A, B, _, Arity).

%! same_functor(?A, ?B, ?Name, ?Arity)
%  A and B both have this Name and Arity.
same_functor(A, B, Name, Arity) :-
    (   nonvar(B)
    ->  functor(B, Name, Arity),
        functor(A, Name, Arity)
    ;   functor(A, Name, Arity),
        functor(B, Name, Arity)
    ).

%! mapargs(:Goal, ?A, ?B)
%  A and B have one functor, and Goal holds for their arguments at each position.
mapargs(Goal, A, B) :-
    (   ( compound(A) -> compound_name_arity(A, Name, Arity) ; compound(B), compound_name_arity(B, Name, Arity) )
    ->  maplist(with_arguments(Name, Arity), [A, B], [As, Bs])
    ;   same_functor(A, B),
        As = [],
        Bs = []
    ),
    maplist(Goal, As, Bs).

with_arguments(Name, Arity, Term, Arguments) :-
    compound_name_arity(Term, Name, Arity),
    compound_name_arguments(Term, Name, Arguments).

%! mapsubterms(:Goal, +Old, -New)
%  New is Old with each outermost bound subterm replaced for which call(Goal, From, To) succeeds.
mapsubterms(Goal, Old, New) :-
    (   nonvar(Old),
        call(Goal, Old, Replacement)
    ->  New = Replacement
    ;   compound(Old)
    ->  mapargs(mapsubterms(Goal), Old, New)
    ;   New = Old
    ).

%! foldsubterms(:Goal, +Term, +Start, -End)
%  Folds each outermost bound subterm for which call(Goal, Part, Before, After) succeeds.
foldsubterms(Goal, Term, Start, End) :-
    (   nonvar(Term),
        call(Goal, Term, Start, After)
    ->  End = After
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).
