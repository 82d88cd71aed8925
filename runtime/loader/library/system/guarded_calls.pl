% Calling a goal to a limited depth or for so many inferences, or with a cleanup that learns how it ended.

:- module(guarded_calls,
          [ setup_call_catcher_cleanup/4, call_cleanup/3, call_with_depth_limit/3,
            call_with_inference_limit/3
          ]).

:- meta_predicate
    setup_call_catcher_cleanup(0, 0, ?, 0),
    call_cleanup(0, ?, 0),
    call_with_depth_limit(0, +, -),
    call_with_inference_limit(0, +, -).

% noted(Call, Term): what a call in progress must remember across backtracking.
:- dynamic(noted/2).

new_call(Call) :-
    flag('$guarded_call', Call, Call + 1).

%! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup)
%  Like setup_call_cleanup/3, if Catcher unifies with `exit`, `fail`, `!` or exception(Ball).
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    new_call(Call),
    setup_call_cleanup(Setup, note_ending(Goal, Call), clean_up(Call, Catcher, Cleanup)).

note_ending(Goal, Call) :-
    catch(call_det(Goal, Last), Ball, ( assertz(noted(Call, exception(Ball))), throw(Ball) )),
    (   Last == true
    ->  !,
        assertz(noted(Call, exit))
    ;   true
    ).
note_ending(_, Call) :-
    assertz(noted(Call, fail)),
    fail.

clean_up(Call, Catcher, Cleanup) :-
    (   retract(noted(Call, Ending))
    ->  Catcher = Ending
    ;   Catcher = !
    ),
    call(Cleanup).

%! call_cleanup(:Goal, ?Catcher, :Cleanup)
%  Like setup_call_catcher_cleanup/4, with no setup.
call_cleanup(Goal, Catcher, Cleanup) :-
    setup_call_catcher_cleanup(true, Goal, Catcher, Cleanup).

%! call_with_depth_limit(:Goal, +Limit, -Result)
%  Result is the depth that a proof reached, or `depth_limit_exceeded`; built-ins count as one level.
call_with_depth_limit(Goal, Limit, Result) :-
    functor(Depths, depths, 2),
    nb_setarg(1, Depths, 0),
    nb_setarg(2, Depths, Limit),
    (   prove_opaquely(Goal, user, 1, Depths),
        arg(1, Depths, Deepest),
        Result is max(Deepest, 1),
        nb_setarg(1, Depths, 0)
    ;   arg(1, Depths, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

prove_opaquely(Goal, Module, Depth, Depths) :-
    prove(Goal, Module, Depth, Depths, Cut),
    (   var(Cut)
    ->  true
    ;   !,
        Cut = then(Rest),
        prove_opaquely(Rest, Module, Depth, Depths)
    ).

% prove(+Goal, +Module, +Depth, +Depths, -Cut): stops at a cut, with Cut = then(GoalsAfterIt).
prove(Goal, _, _, _, _) :-
    var(Goal),
    !,
    instantiation_error(Goal).
prove(Inner:Goal, _, Depth, Depths, Cut) :-
    atom(Inner),
    !,
    prove(Goal, Inner, Depth, Depths, InnerCut),
    (   var(InnerCut)
    ->  true
    ;   InnerCut = then(Rest),
        Cut = then(Inner:Rest)
    ).
prove(true, _, _, _, _) :-
    !.
prove(!, _, _, _, then(true)) :-
    !.
prove((First, Second), Module, Depth, Depths, Cut) :-
    !,
    prove(First, Module, Depth, Depths, FirstCut),
    (   var(FirstCut)
    ->  prove(Second, Module, Depth, Depths, Cut)
    ;   FirstCut = then(Rest),
        Cut = then((Rest, Second))
    ).
prove((Either ; Or), Module, Depth, Depths, Cut) :-
    !,
    (   nonvar(Either),
        Either = (If -> Then)
    ->  (   prove_opaquely(If, Module, Depth, Depths)
        ->  prove(Then, Module, Depth, Depths, Cut)
        ;   prove(Or, Module, Depth, Depths, Cut)
        )
    ;   nonvar(Either),
        Either = (If *-> Then)
    ->  (   prove_opaquely(If, Module, Depth, Depths)
        *-> prove(Then, Module, Depth, Depths, Cut)
        ;   prove(Or, Module, Depth, Depths, Cut)
        )
    ;   prove(Either, Module, Depth, Depths, Cut)
    ;   prove(Or, Module, Depth, Depths, Cut)
    ).
prove((If -> Then), Module, Depth, Depths, Cut) :-
    !,
    (   prove_opaquely(If, Module, Depth, Depths)
    ->  prove(Then, Module, Depth, Depths, Cut)
    ).
prove((If *-> Then), Module, Depth, Depths, Cut) :-
    !,
    prove_opaquely(If, Module, Depth, Depths),
    prove(Then, Module, Depth, Depths, Cut).
prove(\+ Goal, Module, Depth, Depths, _) :-
    !,
    \+ prove_opaquely(Goal, Module, Depth, Depths).
prove(not(Goal), Module, Depth, Depths, _) :-
    !,
    \+ prove_opaquely(Goal, Module, Depth, Depths).
prove(once(Goal), Module, Depth, Depths, _) :-
    !,
    prove_opaquely((Goal -> true), Module, Depth, Depths).
prove(ignore(Goal), Module, Depth, Depths, _) :-
    !,
    prove_opaquely((Goal -> true ; true), Module, Depth, Depths).
prove(Goal, Module, Depth, Depths, _) :-
    (   compound(Goal),
        functor(Goal, call, _),
        called_goal(Goal, Module, Home, Called)
    ->  prove_opaquely(Called, Home, Depth, Depths)
    ;   Depths = depths(Deepest, Limit),
        (   Depth > Deepest
        ->  nb_setarg(1, Depths, Depth)
        ;   true
        ),
        Depth =< Limit,
        (   '$home_of_rules'(Module:Goal, Home)
        ->  Deeper is Depth + 1,
            prove_by_clauses(Module:Goal, Home, Deeper, Depths)
        ;   call(Module:Goal)
        )
    ).

called_goal(Call, Module, Home, Goal) :-
    Call =.. [_, Qualified|Extra],
    strip_module(Module:Qualified, Home, Closure),
    callable(Closure),
    Closure =.. Start,
    append(Start, Extra, Parts),
    Goal =.. Parts.

prove_by_clauses(Goal, Module, Depth, Depths) :-
    clause(Goal, Body),
    prove(Body, Module, Depth, Depths, Cut),
    (   var(Cut)
    ->  true
    ;   !,
        Cut = then(Rest),
        prove_opaquely(Rest, Module, Depth, Depths)
    ).

%! call_with_inference_limit(:Goal, +Limit, -Result)
%  Result is `!` or `true` as Goal succeeds without or with alternatives, or inference_limit_exceeded.
%  Each answer may take three steps of the machine for each inference of Limit.
call_with_inference_limit(Goal, Limit, Result) :-
    '$limit_inferences'(Limit, Outer),
    (   catch(call_det(Goal, IsLast), Ball, true),
        '$restore_inference_limit'(Outer),
        (   Ball == inference_limit_exceeded
        ->  !,
            Result = Ball
        ;   nonvar(Ball)
        ->  throw(Ball)
        ;   IsLast == true
        ->  !,
            Result = !
        ;   Result = true
        ;   '$limit_inferences'(Limit, _),
            fail
        )
    ;   '$restore_inference_limit'(Outer),
        fail
    ).
