% Lambda expressions: `Parameters>>Body` and `Free/Parameters>>Body`.
%
% A lambda is copied before each call, so its variables are fresh each time. Those in Free, which
% is written `{X,Y}`, stay shared with the surrounding clause.

:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
            (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
            is_lambda/1
          ]).

:- meta_predicate((
    '>>'(?, 0),
    '>>'(?, :, ?),
    '>>'(?, :, ?, ?),
    '>>'(?, :, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    '/'(?, 0),
    '/'(?, 1, ?),
    '/'(?, 2, ?, ?),
    '/'(?, 3, ?, ?, ?),
    '/'(?, 4, ?, ?, ?, ?),
    '/'(?, 5, ?, ?, ?, ?, ?),
    '/'(?, 6, ?, ?, ?, ?, ?, ?),
    '/'(?, 7, ?, ?, ?, ?, ?, ?, ?))).

%! >>(+Parameters, :Body)
%  Calls a copy of Body, which has no parameters.
'>>'(Parameters, Body) :-
    call_lambda(Parameters, Body, []).

%! >>(+Parameters, :Body, ?A)
%  Calls a copy of Body with its parameters bound to one argument.
'>>'(Parameters, Body, A) :-
    call_lambda(Parameters, Body, [A]).

%! >>(+Parameters, :Body, ?A, ?B)
%  Calls a copy of Body with its parameters bound to two arguments.
'>>'(Parameters, Body, A, B) :-
    call_lambda(Parameters, Body, [A, B]).

%! >>(+Parameters, :Body, ?A, ?B, ?C)
%  Calls a copy of Body with its parameters bound to three arguments.
'>>'(Parameters, Body, A, B, C) :-
    call_lambda(Parameters, Body, [A, B, C]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D)
%  Calls a copy of Body with its parameters bound to four arguments.
'>>'(Parameters, Body, A, B, C, D) :-
    call_lambda(Parameters, Body, [A, B, C, D]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E)
%  Calls a copy of Body with its parameters bound to five arguments.
'>>'(Parameters, Body, A, B, C, D, E) :-
    call_lambda(Parameters, Body, [A, B, C, D, E]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F)
%  Calls a copy of Body with its parameters bound to six arguments.
'>>'(Parameters, Body, A, B, C, D, E, F) :-
    call_lambda(Parameters, Body, [A, B, C, D, E, F]).

%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Calls a copy of Body with its parameters bound to seven arguments.
'>>'(Parameters, Body, A, B, C, D, E, F, G) :-
    call_lambda(Parameters, Body, [A, B, C, D, E, F, G]).

%! /(+Free, :Goal)
%  Calls a copy of Goal, sharing only the variables of Free.
'/'(Free, Goal) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy).

%! /(+Free, :Goal, ?A)
%  Calls a copy of Goal with one more argument, sharing only the variables of Free.
'/'(Free, Goal, A) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A).

%! /(+Free, :Goal, ?A, ?B)
%  Calls a copy of Goal with two more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B).

%! /(+Free, :Goal, ?A, ?B, ?C)
%  Calls a copy of Goal with three more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B, C) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B, C).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D)
%  Calls a copy of Goal with four more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B, C, D) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B, C, D).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E)
%  Calls a copy of Goal with five more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B, C, D, E) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B, C, D, E).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F)
%  Calls a copy of Goal with six more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B, C, D, E, F) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B, C, D, E, F).

%! /(+Free, :Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Calls a copy of Goal with seven more arguments, sharing only the variables of Free.
'/'(Free, Goal, A, B, C, D, E, F, G) :-
    fresh_copy(Free, Goal, Copy),
    call(Copy, A, B, C, D, E, F, G).

%! is_lambda(@Term)
%  Term is a lambda expression with a list of parameters.
is_lambda(Term) :-
    nonvar(Term),
    Term = (Head>>Body),
    nonvar(Head),
    (   Head = Free/Parameters
    ->  is_free(Free)
    ;   Parameters = Head
    ),
    is_list(Parameters),
    callable(Body).

call_lambda(Head, Body, Arguments) :-
    (   var(Head)
    ->  instantiation_error(Head)
    ;   Head = Free/Parameters
    ->  fresh_copy(Free, Parameters-Body, Fresh-Goal)
    ;   copy_term_nat(Head-Body, Fresh-Goal)
    ),
    bind_and_call(Fresh, Arguments, Goal, Head>>Body).

fresh_copy(Free, Term, Copy) :-
    (   is_free(Free)
    ->  copy_term_nat(Free-Term, Free-Copy)
    ;   type_error(lambda_free, Free)
    ).

is_free(Free) :-
    nonvar(Free),
    (   Free = {_}
    ->  true
    ;   Free == {}
    ).

bind_and_call(Parameters, Arguments, Goal, Lambda) :-
    (   Parameters == []
    ->  call_with(Arguments, Goal)
    ;   var(Parameters)
    ->  instantiation_error(Parameters)
    ;   Parameters = [Parameter|MoreParameters]
    ->  (   Arguments = [Argument|MoreArguments]
        ->  Parameter = Argument,
            bind_and_call(MoreParameters, MoreArguments, Goal, Lambda)
        ;   domain_error(lambda_parameters, Lambda)
        )
    ;   type_error(list, Parameters)
    ).

% Arguments beyond the parameters go to the body.
call_with([], Goal) :-
    call(Goal).
call_with([Argument|Arguments], Goal) :-
    Call =.. [call, Goal, Argument|Arguments],
    call(Call).
