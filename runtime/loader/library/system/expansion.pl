% Term and goal expansion, for the loader and for programs that call it themselves.

:- module(expansion,
          [ expand_term/2, expand_goal/2, '$expand_term'/4, '$expand_clause'/4, '$logged_assert'/1,
            '$logged_assertz'/1, '$logged_asserta'/1, '$logged_retract'/1, '$logged_retractall'/1,
            '$logged_dynamic'/1, '$logged_nb_setval'/2, '$logged_gensym'/2,
            '$without_positions'/3, expand_term/4, expand_goal/4, dcg_translate_rule/4,
            compile_aux_clauses/1, term_expansion/2, goal_expansion/2
          ]).

:- meta_predicate
    '$logged_assert'(:),
    '$logged_assertz'(:),
    '$logged_asserta'(:),
    '$logged_dynamic'(:),
    '$logged_retract'(:),
    '$logged_retractall'(:).

%! expand_term(+Term, -Expanded)
%  Expanded is what loading makes of Term: the hooks are applied, and grammar rules translated.
expand_term(Term, Expanded) :-
    '$expansion_hooks'(term_expansion, Module, Hooks),
    (   var(Term)
    ->  Result = Term
    ;   append(_, [Hook|Later], Hooks),
        call(Hook, Term, Made)
    ->  (   is_list(Made)
        ->  expand_terms(Made, Module, Later, Terms),
            maplist(finish, Terms, Result)
        ;   expand_terms([Made], Module, Later, Terms),
            maplist(finish, Terms, Finished),
            ( Finished = [Result] -> true ; Result = Finished )
        )
    ;   finish(Term, Result)
    ),
    Expanded = Result.

finish(Term, Finished) :-
    (   nonvar(Term),
        dcg_translate_rule(Term, Translated)
    ->  '$expand_dots'(Translated, Clause)
    ;   '$expand_dots'(Term, Clause)
    ),
    '$expansion_hooks'(goal_expansion, Module, Hooks),
    (   Hooks \== [],
        nonvar(Clause),
        '$expand_clause'(Module, Hooks, Clause, Expanded)
    ->  Finished = Expanded
    ;   Finished = Clause
    ).

%! expand_goal(+Goal, -Expanded)
%  Expanded is Goal with goal_expansion/2 applied to each of its parts until nothing changes.
expand_goal(Goal, Expanded) :-
    '$expansion_hooks'(goal_expansion, Module, Hooks),
    '$expand_dots'((:- Goal), (:- Plain)),
    expand(goal, Module-Hooks, [], Plain, Result),
    Expanded = Result.

%! expand_term(+Term, ?Position, -Expanded, -NewPosition)
%! expand_goal(+Goal, ?Position, -Expanded, -NewPosition)
%! dcg_translate_rule(+Rule, ?Position, -Clause, -NewPosition)
%  As with two arguments. NewPosition stays unbound, which says that it is not known.
expand_term(Term, _, Expanded, _) :-
    expand_term(Term, Expanded).

expand_goal(Goal, _, Expanded, _) :-
    expand_goal(Goal, Expanded).

dcg_translate_rule(Rule, _, Clause, _) :-
    dcg_translate_rule(Rule, Clause).

%! compile_aux_clauses(+Clauses)
%  For an expansion hook: adds clauses to the module that is being loaded, as dynamic ones, and runs the directives among them.
compile_aux_clauses(Clauses) :-
    ( prolog_load_context(module, Module) -> true ; Module = user ),
    ( is_list(Clauses) -> All = Clauses ; All = [Clauses] ),
    forall(member(Clause, All),
           (   subsumes_term((:- _), Clause)
           ->  Clause = (:- Goal),
               once(Module:Goal),
               '$log_change'(Module:Goal)
           ;   '$logged_assertz'(Module:Clause)
           )).

% '$expand_term'(+Module, +Hooks, +Term, -Terms): fails if no hook applies. Each hook sees what
% those before it made.
'$expand_term'(Module, [Hook|Hooks], Term, Terms) :-
    nonvar(Term),
    (   call(Hook, Term, Result)
    ->  (   is_list(Result)
        ->  Made = Result
        ;   Made = [Result]
        ),
        expand_terms(Made, Module, Hooks, Terms)
    ;   '$expand_term'(Module, Hooks, Term, Terms)
    ).

expand_terms([], _, _, []).
expand_terms([Term|Made], Module, Hooks, Terms) :-
    (   (   is_list(Term)
        ->  expand_terms(Term, Module, Hooks, First)
        ;   '$expand_term'(Module, Hooks, Term, First)
        )
    ->  append(First, Rest, Terms)
    ;   Terms = [Term|Rest]
    ),
    expand_terms(Made, Module, Hooks, Rest).

% '$expand_clause'(+Module, +Hooks, +Clause, -Expanded): fails if no goal changes.
'$expand_clause'(Module, Hooks, Clause, Expanded) :-
    with_body(Clause, Body, Expanded, NewBody),
    expand(goal, Module-Hooks, [], Body, NewBody),
    NewBody \== Body.

with_body((Head :- Body), Body, (Head :- New), New).
with_body((:- Body), Body, (:- New), New).
with_body((?- Body), Body, (?- New), New).

% expand(+Role, +Scope, +Enclosing, +Term, -Expanded): a goal is not expanded again inside its
% own expansion, so a hook may wrap it.
expand(Role, Scope, Enclosing, Term, Expanded) :-
    Scope = Module-Hooks,
    (   ( Role == data ; \+ callable(Term) )
    ->  Expanded = Term
    ;   Role == existential,
        Term = Variable^Goal
    ->  Expanded = Variable^New,
        expand(Role, Scope, Enclosing, Goal, New)
    ;   \+ ( member(Outer, Enclosing), Outer == Term ),
        member(Hook, Hooks),
        call(Hook, Term, New),
        New \== Term
    ->  expand(Role, Scope, [Term|Enclosing], New, Expanded)
    ;   Term = (Either ; Or)
    ->  expand(goal, Scope, Enclosing, Either, First),
        expand(goal, Scope, Enclosing, Or, Second),
        % An expansion must not take the other branch for its else.
        ( is_conditional(First), \+ is_conditional(Either) -> Expanded = (First, true ; Second) ; Expanded = (First ; Second) )
    ;   Term \= '$()'(_),
        '$argument_roles'(Module, Term, Roles),
        Term =.. [Name|Arguments]
    ->  expand_arguments(Roles, Scope, Enclosing, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Term
    ).

is_conditional(Goal) :-
    nonvar(Goal),
    ( Goal = (_ -> _) -> true ; Goal = (_ *-> _) ).

expand_arguments([], _, _, [], []).
expand_arguments([Role|Roles], Scope, Enclosing, [Argument|Arguments], [New|More]) :-
    expand(Role, Scope, Enclosing, Argument, New),
    expand_arguments(Roles, Scope, Enclosing, Arguments, More).

% At build time these stand in for the built-ins, so that what a hook stores is there at run time.
'$logged_assert'(Clause) :-
    '$logged_assertz'(Clause).

'$logged_assertz'(Clause) :-
    assertz(Clause),
    '$log_change'(assertz(Clause)).

'$logged_asserta'(Clause) :-
    asserta(Clause),
    '$log_change'(asserta(Clause)).

'$logged_retract'(Clause) :-
    retract(Clause),
    '$log_change'(retract(Clause)).

'$logged_retractall'(Head) :-
    retractall(Head),
    '$log_change'(retractall(Head)).

'$logged_dynamic'(Indicators) :-
    dynamic(Indicators),
    '$log_change'(dynamic(Indicators)).

'$logged_nb_setval'(Name, Value) :-
    nb_setval(Name, Value),
    '$log_change'(nb_setval(Name, Value)).

'$logged_gensym'(Stem, Atom) :-
    gensym(Stem, Atom),
    '$log_change'(gensym:gensym(Stem, _)).

% The hooks term_expansion/4 and goal_expansion/4 get no positions, which they have to allow for.
'$without_positions'(Hook, Term, Result) :-
    call(Hook, Term, _, Result, _).

%! term_expansion(+Term, -Expanded)
%! goal_expansion(+Goal, -Expanded)
%  The hooks that a program may define. Until it does, they fail.
term_expansion(_, _) :-
    fail.

goal_expansion(_, _) :-
    fail.
