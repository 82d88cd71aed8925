% Delayed goals, and the constraints that remain on a term as goals.

:- module(coroutines, [freeze/2, when/2, frozen/2, copy_term/3, residual_goals/1, '$answer_constraints'/3]).

:- meta_predicate
    freeze(?, 0),
    when(+, 0),
    residual_goals(2).

:- dynamic(collector/1).

%! freeze(@Variable, :Goal)
%  Runs Goal as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  '$delay'(freeze(Variable, Goal), _)
    ;   call(Goal)
    ).

%! when(@Condition, :Goal)
%  Runs Goal as soon as Condition holds: nonvar/1, ground/1 or ?=/2, joined by `,` and `;`.
when(Condition, Goal) :-
    '$delay'(when(Condition, Goal), Ready),
    (   Ready == true
    ->  call(Goal)
    ;   true
    ).

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the constraints on the variables of Term, or `true`.
frozen(Term, Goal) :-
    term_attvars(Term, Variables),
    copy_term(Variables, Copies, Goals),
    Copies = Variables,
    conjunction(Goals, Goal).

conjunction([], true).
conjunction([First|Rest], Goal) :-
    (   Rest == []
    ->  Goal = First
    ;   Goal = (First, Others),
        conjunction(Rest, Others)
    ).

%! copy_term(@Term, -Copy, -Goals)
%  Copy is Term with fresh variables and no attributes. Goals would put its constraints back.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Pair, projection(Term, Variables, Pair), [Copy-Goals])
    ).

%! residual_goals(:Collector)
%  Each answer to a query is followed by the goals that the nonterminal Collector gives.
residual_goals(Collector) :-
    ( collector(Collector) -> true ; assertz(collector(Collector)) ),
    create_prolog_flag('$has_collectors', true, []).

collected(Collector, Goals, Rest) :-
    ( call(Collector, Goals, Rest) -> true ; Goals = Rest ).

% As copy_term/3, for an answer, in which the library's goals need no qualifier.
'$answer_constraints'(Term, Copy, Goals) :-
    findall(Collector, collector(Collector), Collectors),
    foldl(collected, Collectors, Extra, []),
    copy_term(Term-Extra, Copy-Copies, Constraints),
    append(Copies, Constraints, Qualified),
    unqualified(Qualified, Goals).

unqualified([], []).
unqualified([Qualified|Others], [Goal|Goals]) :-
    (   ( Qualified = clpfd:Plain ; Qualified = user:Plain ; delay(Qualified, Inner, Plain, Own), subsumes_term(user:_, Inner), Inner = _:Own )
    ->  Goal = Plain
    ;   Goal = Qualified
    ),
    unqualified(Others, Goals).

projection(Term, Variables, Pair) :-
    residuals(Variables, Goals, []),
    copy_term_nat(Term-Goals, Pair).

residuals([]) --> [].
residuals([Variable|Variables]) -->
    (   { get_attrs(Variable, Chain) }
    ->  chain_goals(Chain, Variable)
    ;   []
    ),
    residuals(Variables).

chain_goals([], _) --> [].
chain_goals(att(Module, Value, Rest), Variable) -->
    goals_of(Module, Value, Variable),
    chain_goals(Rest, Variable).

goals_of('$delayed', _, Variable) -->
    !,
    {   '$take_delayed'(Variable, Delayed),
        ( '$dialect'(swi) -> maplist(with_home, Delayed, Goals) ; Goals = Delayed )
    },
    elements(Goals).
goals_of(clpfd, _, Variable) -->
    !,
    { '$fd_take_residuals'(Variable, Goals) },
    elements(Goals).
goals_of(Module, _, Variable, Goals, Rest) :-
    catch(Module:attribute_goals(Variable, Goals, Rest), Error, no_hook(Error)),
    !.
goals_of(Module, Value, Variable) -->
    [put_attr(Variable, Module, Value)].

with_home(Delayed, Goal) :-
    (   delay(Delayed, Inner, Goal, Qualified)
    ->  '$qualify'(user, Inner, Qualified)
    ;   Goal = Delayed
    ).

% delay(Delayed, Goal, Other, OtherGoal): two delays that differ only in their goals.
delay(freeze(Variable, Goal), Goal, freeze(Variable, Other), Other).
delay(when(Condition, Goal), Goal, when(Condition, Other), Other).

% A module need not define attribute_goals//1; any other error is passed on.
no_hook(Error) :-
    \+ ( Error = error(existence_error(procedure, Indicator), _), names_hook(Indicator) ),
    throw(Error).

names_hook(_:Indicator) :-
    names_hook(Indicator).
names_hook(Name/3) :-
    atom(Name),
    sub_atom(Name, _, _, 0, attribute_goals).

elements([]) --> [].
elements([Element|Elements]) --> [Element], elements(Elements).
