% The interpreter of traced goals.
%
% It rewrites one clause at a time, with each goal wrapped and the control constructs left as they
% are, and calls that; so a cut is a real cut. Built-ins and libraries run as usual, and the calls
% that they make of the program's predicates come back through '$traced'/1.
%
% A body runs in scope(Depth, Names, Parent, Later): the depth of its goals, the names of its
% variables, the box of its call, and the goals that follow that call, for the search tree.

:- module(tracer, ['$trace_query'/2, '$traced'/1, '$trace_body'/2, '$trace_goal'/4, '$trace_clauses'/5]).

%! '$trace_query'(+Goal, +Names)
%  Runs a query of the toplevel or of `ferrolog trace`.
'$trace_query'(Goal, Names) :-
    '$trace_start',
    b_setval('$trace_names', []),
    term_variables(Goal, Variables),
    '$trace_name'(Variables, Names),
    '$tree_start',
    b_setval('$trace_scope', scope(1, Names, none, [])),
    '$trace_body'(user, Goal),
    '$tree_answer'(Names).

%! '$traced'(+Goal)
%  Runs a call of one of the program's predicates by code that is not traced.
'$traced'(Module:Goal) :-
    (   '$candidates'(Module:Goal, _, _, _)
    ->  '$trace_body'(Module, Goal)
    ;   untraced(Module:Goal)
    ).

%! '$trace_body'(+Module, +Body)
%  Runs a goal that was passed to a built-in, as call/1 does.
'$trace_body'(Module, Body) :-
    (   nb_current('$trace_scope', Scope)
    ->  true
    ;   Scope = scope(1, [], none, [])
    ),
    '$tree_mark'(Mark),
    (   callable(Body),
        wrapped(Body, Module, Scope, [], Mark, Wrapped)
    ->  call(Wrapped),
        b_setval('$trace_scope', Scope)
    ;   call(Module:Body)
    ).

% wrapped(+Body, +Module, +Scope, +Next, +Mark, -Wrapped): Next are the later goals of the same body,
% and a cut removes the branches of the tree that have been put off since Mark. It fails for a
% term that is no body.
wrapped(Goal, Module, Scope, Next, _, '$trace_goal'(call(Goal), Module, Scope, Next)) :-
    \+ callable(Goal),
    !,
    var(Goal).
wrapped(true, _, _, _, _, true) :-
    !.
wrapped(!, _, Scope, Next, Mark, ('$tree_cut'(Scope, Next, Mark), !)) :-
    !.
wrapped((First, Second), Module, Scope, Next, Mark, (One, Other)) :-
    !,
    wrapped(First, Module, Scope, [Second|Next], Mark, One),
    wrapped(Second, Module, Scope, Next, Mark, Other).
wrapped((Either ; Or), Module, Scope, Next, Mark, (Fork, (Left ; '$tree_otherwise'(Other), Right))) :-
    !,
    Fork = '$tree_fork'((Either ; Or), Scope, Next, Other),
    (   is_conditional(Either)
    ->  conditional(Either, Module, Scope, Next, Mark, Other, Left)
    ;   wrapped(Either, Module, Scope, Next, Mark, First),
        Left = ('$tree_either'(Other), First)
    ),
    wrapped(Or, Module, Scope, Next, Mark, Right).
wrapped(Goal, Module, Scope, Next, Mark, Wrapped) :-
    is_conditional(Goal),
    !,
    conditional(Goal, Module, Scope, Next, Mark, none, Wrapped).
wrapped(Module:Goal, _, Scope, Next, Mark, Wrapped) :-
    atom(Module),
    !,
    wrapped(Goal, Module, Scope, Next, Mark, Wrapped).
wrapped(Goal, Module, Scope, Next, _, '$trace_goal'(Goal, Module, Scope, Next)).

is_conditional(Goal) :-
    nonvar(Goal),
    ( Goal = (_ -> _) ; Goal = (_ *-> _) ).

conditional(Goal, Module, Scope, Next, Mark, Other, Wrapped) :-
    (   Goal = (If -> Then)
    ->  Wrapped = (('$tree_either'(Other), '$tree_mark'(Own), Test, '$tree_commit'(Other, Own)) -> Result)
    ;   Goal = (If *-> Then),
        Wrapped = (('$tree_either'(Other), '$tree_mark'(Own), Test, '$tree_soft_commit'(Other)) *-> Result)
    ),
    wrapped(If, Module, Scope, [Then|Next], Own, Test),
    wrapped(Then, Module, Scope, Next, Mark, Result).

%! '$trace_goal'(+Goal, +Module, +Scope, +Next)
'$trace_goal'(Goal, Module, Scope, Next) :-
    (   ( \+ '$trace_mode'(_) ; command(Goal), \+ '$candidates'(Module:Goal, _, _, _) )
    ->  b_setval('$trace_scope', Scope),
        call(Module:Goal)
    ;   closure_call(Goal, Module, Called)
    ->  Scope = scope(Depth, Names, Parent, Later),
        b_setval('$trace_scope', scope(Depth, Names, Parent, [Names-Next|Later])),
        '$trace_body'(Module, Called)
    ;   Scope = scope(Depth, Names, Parent, Later),
        '$tree_goals'([Names-[Goal|Next]|Later]),
        box(box(Goal, Module, Depth, Names, Parent), [Names-Next|Later])
    ).

% These steer the session, and are no part of the program.
command(trace).
command(notrace).
command(debug).
command(nodebug).
command(debugging).
command(spy(_)).
command(nospy(_)).
command(nospyall).
command(leash(_)).
command(make).
command(halt).

% A call of call/N stands for the goal that it makes.
closure_call(Goal, Caller, Module:Called) :-
    compound(Goal),
    compound_name_arguments(Goal, call, [Qualified|More]),
    strip_module(Caller:Qualified, Module, Closure),
    callable(Closure),
    Closure \= _:_,
    (   More == []
    ->  Called = Closure
    ;   (   compound(Closure)
        ->  compound_name_arguments(Closure, Name, Own)
        ;   Name = Closure,
            Own = []
        ),
        append(Own, More, Arguments),
        Called =.. [Name|Arguments]
    ).

box(Box, Later) :-
    '$tree_mark'(Mark),
    catch(ports(Box, Later), Ball, caught(Ball, Box, Later, Mark)).

ports(Box, Later) :-
    '$trace_port'(call, Box),
    (   call_det(solve(Box, Later), IsLast),
        (   IsLast == true
        ->  !,
            '$trace_port'(exit, Box)
        ;   (   '$trace_port'(exit, Box)
            ;   '$trace_port'(redo, Box),
                fail
            )
        )
    ;   '$trace_port'(fail, Box),
        fail
    ).

caught(Ball, Box, Later, Mark) :-
    (   Ball == '$trace_action'(retry)
    ->  box(Box, Later)
    ;   (   Ball == '$trace_action'(fail)
        ->  Port = fail
        ;   Port = exception,
            '$tree_exception'(Mark)
        ),
        catch('$trace_port'(Port, Box), '$trace_action'(Action), true),
        (   nonvar(Action)
        ->  caught('$trace_action'(Action), Box, Later, Mark)
        ;   Port == exception,
            throw(Ball)
        )
    ).

solve(Box, Later) :-
    Box = box(Goal, Caller, Depth, Names, _),
    (   ( \+ ( '$trace_mode'(Mode), Mode \= skip(_) ) ; negates_tables(Goal) )
    ->  untraced(Caller:Goal)
    ;   '$candidates'(Caller:Goal, Module, Passed, Clauses)
    ->  '$tree_call'(Goal, Call),
        '$trace_clauses'(Clauses, Module:Passed, Box, Later, Call)
    ;   Deeper is Depth + 1,
        b_setval('$trace_scope', scope(Deeper, Names, Box, [])),
        with_traced_goals(Goal, Caller, Traced),
        '$tree_builtin'(Goal, Names, Caller:Traced)
    ).

% No frame of the tracer's may come between tnot/1 and its table.
negates_tables(tnot(_)).
negates_tables(call_delays(_, _)).

%! '$trace_clauses'(+Clauses, +Goal, +Box, +Later, +Call)
'$trace_clauses'([Clause|Clauses], Module:Goal, Box, Later, Call) :-
    Clause = _-(Head :- Body),
    '$clause_names'(Module, Clause, Names),
    '$trace_clause'(Module, Clause),
    arg(3, Box, Depth),
    Deeper is Depth + 1,
    '$tree_mark'(Mark),
    '$tree_put_off'(Call, Module, Clauses, Others),
    wrapped(Body, Module, scope(Deeper, Names, Box, Later), [], Mark, Wrapped),
    Try = (Head = Goal, '$tree_clause'(Call, Module, Clause, Names), Wrapped),
    (   Clauses == []
    ->  call(Try)
    ;   call((Try ; '$tree_take_up'(Others), '$trace_clauses'(Clauses, Module:Goal, Box, Later, Call)))
    ).

% The goals that these built-ins are given are traced as part of the clause that they are written in.
with_traced_goals(Goal, Module, Traced) :-
    (   '$trace_indicator'(Goal, Name/Arity),
        functor(Roles, Name, Arity),
        takes_goals(Roles)
    ->  Goal =.. [Name|Arguments],
        Roles =.. [Name|Each],
        maplist(traced_argument(Module), Each, Arguments, Passed),
        Traced =.. [Name|Passed]
    ;   Traced = Goal
    ).

traced_argument(Module, Role, Argument, Passed) :-
    (   ( Role == data ; \+ callable(Argument) )
    ->  Passed = Argument
    ;   Role == quantified,
        Argument = Variables^Goal
    ->  Passed = Variables^Inner,
        traced_argument(Module, Role, Goal, Inner)
    ;   Argument = Other:Goal,
        atom(Other)
    ->  traced_argument(Other, Role, Goal, Passed)
    ;   Passed = '$trace_body'(Module, Argument)
    ).

takes_goals(\+(goal)).
takes_goals(not(goal)).
takes_goals(once(goal)).
takes_goals(ignore(goal)).
takes_goals(time(goal)).
takes_goals(forall(goal, goal)).
takes_goals(catch(goal, data, goal)).
takes_goals(findall(data, goal, data)).
takes_goals(findall(data, goal, data, data)).
takes_goals(bagof(data, quantified, data)).
takes_goals(setof(data, quantified, data)).
takes_goals(aggregate_all(data, quantified, data)).
takes_goals(call_cleanup(goal, goal)).
takes_goals(setup_call_cleanup(goal, goal, goal)).

% Runs a goal at full speed, with no ports inside it.
untraced(Goal) :-
    (   '$set_tracing'(1)
    ;   '$trace_resume',
        fail
    ),
    call_det(catch(Goal, Ball, ( '$trace_resume', throw(Ball) )), IsLast),
    (   IsLast == true
    ->  !,
        '$trace_resume'
    ;   (   '$trace_resume'
        ;   '$set_tracing'(1),
            fail
        )
    ).
