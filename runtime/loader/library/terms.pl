% Comparing the shapes of terms, and rewriting their parts.

:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, same_functor/3, same_functor/4,
            mapargs/3, mapsubterms/3, foldsubterms/4, foldsubterms/5, mapsubterms_var/3,
            term_subsumer/3, term_factorized/3
          ]).

:- meta_predicate
    mapargs(2, ?, ?),
    mapsubterms(2, +, -),
    foldsubterms(3, +, +, -),
    foldsubterms(4, +, -, +, -),
    mapsubterms_var(2, +, -).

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

%! foldsubterms(:Goal, +Old, -New, +Start, -End)
%  Both mapsubterms/3 and foldsubterms/4, with call(Goal, From, To, Before, After).
foldsubterms(Goal, Old, New, Start, End) :-
    (   nonvar(Old),
        call(Goal, Old, Replacement, Start, After)
    ->  New = Replacement,
        End = After
    ;   compound(Old)
    ->  compound_name_arguments(Old, Name, Arguments),
        foldl(foldsubterms(Goal), Arguments, Parts, Start, End),
        compound_name_arguments(New, Name, Parts)
    ;   New = Old,
        End = Start
    ).

%! mapsubterms_var(:Goal, +Old, -New)
%  Like mapsubterms/3, but offers Goal the variables too.
mapsubterms_var(Goal, Old, New) :-
    (   call(Goal, Old, Replacement)
    ->  New = Replacement
    ;   compound(Old)
    ->  mapargs(mapsubterms_var(Goal), Old, New)
    ;   New = Old
    ).

%! term_subsumer(+A, +B, -General)
%  General is the most specific term of which both A and B are instances.
term_subsumer(A, B, General) :-
    must_be(acyclic, A-B),
    empty_assoc(None),
    subsumer(A, B, Found, None, _),
    General = Found.

subsumer(A, B, General, Seen0, Seen) :-
    (   A == B
    ->  General = A,
        Seen = Seen0
    ;   compound(A),
        compound(B),
        same_functor(A, B)
    ->  A =.. [Name|As],
        B =.. [Name|Bs],
        foldl(subsumer, As, Bs, Parts, Seen0, Seen),
        General =.. [Name|Parts]
    ;   get_assoc(A-B, Seen0, General)
    ->  Seen = Seen0
    ;   put_assoc(A-B, Seen0, General, Seen)
    ).

%! term_factorized(+Term, -Skeleton, -Substitution)
%  Skeleton has a variable for each compound that Term holds more than once, as the `Variable = Value`
%  of Substitution say. Term may be cyclic.
term_factorized(Term, Skeleton, Substitution) :-
    empty_assoc(None),
    count_compounds(Term, None, Counts),
    assoc_to_list(Counts, Counted),
    convlist(repeated, Counted, Repeated),
    ord_list_to_assoc(Repeated, Variables),
    factorized(Variables, Term, Skeleton),
    maplist(equation(Variables), Repeated, Substitution).

count_compounds(Term, Counts0, Counts) :-
    (   \+ compound(Term)
    ->  Counts = Counts0
    ;   get_assoc(Term, Counts0, _)
    ->  put_assoc(Term, Counts0, many, Counts)
    ;   put_assoc(Term, Counts0, one, Counts1),
        compound_name_arguments(Term, _, Arguments),
        foldl(count_compounds, Arguments, Counts1, Counts)
    ).

repeated(Term-many, Term-_).

factorized(Variables, Term, Skeleton) :-
    (   \+ compound(Term)
    ->  Skeleton = Term
    ;   get_assoc(Term, Variables, Variable)
    ->  Skeleton = Variable
    ;   mapargs(factorized(Variables), Term, Skeleton)
    ).

equation(Variables, Term-Variable, Variable = Value) :-
    mapargs(factorized(Variables), Term, Value).
