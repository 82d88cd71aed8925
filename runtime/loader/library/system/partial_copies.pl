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
    (   '$cut_out'(Term, Own, Skeleton, Holes, Parts)
    ->  true
    ;   term_variables(Own-Term, All),
        append(Own, Holes, All),
        Skeleton = Term,
        Parts = Holes
    ).
