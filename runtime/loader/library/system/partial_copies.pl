% Copies in which only some variables are fresh.

:- module(partial_copies, [copy_term/4, copy_term_nat/4, '$skeleton'/5]).

%! copy_term(+Variables, +Term, -Fresh, -Copy)
%  Copy is Term with Fresh in place of Variables. It shares all else with Term.
copy_term(Variables, Term, Fresh, Copy) :-
    term_variables(Variables, Own),
    '$skeleton'(Term, Own, Skeleton, Holes, Parts),
    copy_term(Variables-Holes-Skeleton, Fresh-Parts-Copy).

%! copy_term_nat(+Variables, +Term, -Fresh, -Copy)
%  Like copy_term/4, but the fresh variables have no attributes.
copy_term_nat(Variables, Term, Fresh, Copy) :-
    term_variables(Variables, Own),
    '$skeleton'(Term, Own, Skeleton, Holes, Parts),
    copy_term_nat(Variables-Holes-Skeleton, Fresh-Parts-Copy).

% Skeleton has a hole for each largest part of Term that holds none of the variables Own.
'$skeleton'(Term, Own, Skeleton, Holes, Parts) :-
    (   acyclic_term(Term)
    ->  cut_out(Own, Term, Skeleton, Pairs, []),
        pairs_keys_values(Pairs, Holes, Parts)
    ;   term_variables(Own-Term, All),
        append(Own, Holes, All),
        Skeleton = Term,
        Parts = Holes
    ).

cut_out(Own, Term, Skeleton, Pairs, Rest) :-
    (   atomic(Term)
    ->  Skeleton = Term,
        Pairs = Rest
    ;   \+ holds_any(Term, Own)
    ->  Pairs = [Skeleton-Term|Rest]
    ;   var(Term)
    ->  Skeleton = Term,
        Pairs = Rest
    ;   compound_name_arguments(Term, Name, Arguments),
        foldl(cut_out(Own), Arguments, Parts, Pairs, Rest),
        compound_name_arguments(Skeleton, Name, Parts)
    ).

holds_any(Term, Own) :-
    term_variables(Term, Variables),
    member(Variable, Variables),
    member(Other, Own),
    Variable == Other.
