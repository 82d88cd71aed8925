% Counting, summing and collecting the answers of a goal.
%
% A specification is `count`, sum(X), max(X), min(X), max(X, Witness), min(X, Witness), bag(X) or
% set(X), or a compound term whose arguments are specifications.

:- module(aggregate,
          [ aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2, free_variables/4
          ]).

:- meta_predicate
    aggregate_all(?, 0, -),
    aggregate_all(?, ?, 0, -),
    aggregate(?, ^, -),
    aggregate(?, ?, ^, -),
    foreach(0, 0).

%! aggregate_all(+Specification, :Goal, -Result)
%  Result sums up all answers of Goal; a maximum or minimum of no answers fails.
aggregate_all(Specification, Goal, Result) :-
    (   Specification == count
    ->  running_sum(1, Goal, Result)
    ;   nonvar(Specification),
        Specification = sum(X)
    ->  running_sum(X, Goal, Result)
    ;   template(Specification, Template),
        findall(Template, Goal, Answers),
        summary(Specification, Answers, Result)
    ).

% Takes constant space, however many answers there are.
running_sum(X, Goal, Sum) :-
    State = sum_so_far(0),
    (   call(Goal),
        arg(1, State, SoFar),
        Next is SoFar + X,
        nb_setarg(1, State, Next),
        fail
    ;   arg(1, State, Sum)
    ).

%! aggregate_all(+Specification, ?Discriminator, :Goal, -Result)
%  Like aggregate_all/3, over the answers that differ in Discriminator or in what is summed up.
aggregate_all(Specification, Discriminator, Goal, Result) :-
    template(Specification, Template),
    findall(Discriminator-Template, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Answers),
    summary(Specification, Answers, Result).

%! aggregate(+Specification, :Goal, -Result)
%  Result sums up the answers of Goal for each binding of its free variables, as in bagof/3.
aggregate(Specification, Goal, Result) :-
    template(Specification, Template),
    bagof(Template, Goal, Answers),
    summary(Specification, Answers, Result).

%! aggregate(+Specification, ?Discriminator, :Goal, -Result)
%  Like aggregate/3, over the answers that differ in Discriminator or in what is summed up.
aggregate(Specification, Discriminator, Goal, Result) :-
    template(Specification, Template),
    setof(Discriminator-Template, Goal, Pairs),
    pairs_values(Pairs, Answers),
    summary(Specification, Answers, Result).

% template(+Specification, -Template): what to collect from each answer.
template(Specification, Template) :-
    must_be(callable, Specification),
    (   simple_template(Specification, Simple)
    ->  Template = Simple
    ;   Specification =.. [_,First|Others],
        maplist(part_template, [First|Others], Parts)
    ->  Template = Parts
    ;   domain_error(aggregate_template, Specification)
    ).

part_template(Specification, Template) :-
    must_be(nonvar, Specification),
    simple_template(Specification, Template).

simple_template(count, 1).
simple_template(sum(X), X).
simple_template(max(X), X).
simple_template(min(X), X).
simple_template(max(X, Witness), X-Witness).
simple_template(min(X, Witness), X-Witness).
simple_template(bag(X), X).
simple_template(set(X), X).

summary(Specification, Answers, Result) :-
    (   simple_template(Specification, _)
    ->  simple_summary(Specification, Answers, Result)
    ;   Specification =.. [Name|Parts],
        part_summaries(Parts, Answers, Results),
        Result =.. [Name|Results]
    ).

part_summaries([], _, []).
part_summaries([Part|Parts], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rest),
    simple_summary(Part, Column, Result),
    part_summaries(Parts, Rest, Results).

first_and_rest([First|Rest], First, Rest).

simple_summary(count, Answers, Count) :-
    length(Answers, Count).
simple_summary(sum(_), Answers, Sum) :-
    sum_list(Answers, Sum).
simple_summary(max(_), [X|Xs], Max) :-
    First is X,
    max_list([First|Xs], Max).
simple_summary(min(_), [X|Xs], Min) :-
    First is X,
    min_list([First|Xs], Min).
simple_summary(max(_, _), [X-Witness|Answers], max(Max, Best)) :-
    First is X,
    foldl(keep_greater, Answers, First-Witness, Max-Best).
simple_summary(min(_, _), [X-Witness|Answers], min(Min, Best)) :-
    First is X,
    foldl(keep_less, Answers, First-Witness, Min-Best).
simple_summary(bag(_), Answers, Answers).
simple_summary(set(_), Answers, Set) :-
    sort(Answers, Set).

keep_greater(X-Witness, Max-Best, Kept) :-
    Value is X,
    (   Value > Max
    ->  Kept = Value-Witness
    ;   Kept = Max-Best
    ).

keep_less(X-Witness, Min-Best, Kept) :-
    Value is X,
    (   Value < Min
    ->  Kept = Value-Witness
    ;   Kept = Min-Best
    ).

%! foreach(:Generator, :Goal)
%  Calls the conjunction of Goal for each answer of Generator, keeping the bindings that it makes.
foreach(Generator, Goal) :-
    term_variables(Generator, Own),
    '$skeleton'(Goal, Own, Skeleton, Holes, Parts),
    findall(Own, Generator, Answers),
    call_instances(Answers, Own-Holes-Skeleton, Parts).

call_instances([], _, _).
call_instances([Answer|Answers], Template, Parts) :-
    copy_term_nat(Template, Answer-Parts-Instance),
    call(Instance),
    call_instances(Answers, Template, Parts).

%! free_variables(+Goal, +Template, +Known, -Variables)
%  Variables has, before Known, those of Goal that neither Template nor a `^` binds, last first.
free_variables(Goal, Template, Known, Variables) :-
    (   var(Goal)
    ->  ( free_of_var(Goal, Template-Known) -> Variables = [Goal|Known] ; Variables = Known )
    ;   ( Goal = Bound^Inner ; ( Goal = setof(Bound, Body, All) ; Goal = bagof(Bound, Body, All) ), Inner = Body-All )
    ->  free_variables(Inner, Template-Bound, Known, Variables)
    ;   compound(Goal),
        Goal \= (\+ _)
    ->  compound_name_arguments(Goal, _, Arguments),
        foldl(free_in_argument(Template), Arguments, Known, Variables)
    ;   Variables = Known
    ).

free_in_argument(Template, Argument, Known, Variables) :-
    free_variables(Argument, Template, Known, Variables).
