% What calls of arg/3, and goals written as `f()`, stand for in the swi dialect.

:- module(term_arguments, ['$each_arg'/3, '$()'/1, '$()'/2, '$()'/3, '$()'/4]).

:- meta_predicate
    '$()'(0),
    '$()'(1, ?),
    '$()'(2, ?, ?),
    '$()'(3, ?, ?, ?).

'$()'(Name) :- call(Name).
'$()'(Name, A) :- call(Name, A).
'$()'(Name, A, B) :- call(Name, A, B).
'$()'(Name, A, B, C) :- call(Name, A, B, C).

'$each_arg'(Index, Term, Argument) :-
    (   var(Index),
        compound(Term)
    ->  compound_name_arity(Term, _, Arity),
        index_between(1, Arity, Index),
        arg(Index, Term, Argument)
    ;   arg(Index, Term, Argument)
    ).

index_between(Low, High, Index) :-
    (   Low >= High
    ->  Index = Low
    ;   (   Index = Low
        ;   Next is Low + 1,
            index_between(Next, High, Index)
        )
    ).
