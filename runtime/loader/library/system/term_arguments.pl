% What calls of arg/3 stand for in the swi dialect.

:- module(term_arguments, ['$each_arg'/3]).

'$each_arg'(Index, Term, Argument) :-
    (   var(Index),
        compound(Term)
    ->  functor(Term, _, Arity),
        index_between(1, Arity, Index),
        arg(Index, Term, Argument)
    ;   arg(Index, Term, Argument)
    ).

index_between(Low, High, Index) :-
    (   Low =:= High
    ->  Index = Low
    ;   (   Index = Low
        ;   Next is Low + 1,
            index_between(Next, High, Index)
        )
    ).
