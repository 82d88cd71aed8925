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
    (   prove_opaquely(Goal, 1, Depths),
        arg(1, Depths, Deepest),
        Result is max(Deepest, 1),
        nb_setarg(1, Depths, 0)
    ;   arg(1, Depths, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

prove_opaquely(Goal, Depth, Depths) :-
    prove(Goal, Depth, Depths, Cut),
    (   var(Cut)
    ->  true
    ;   !,
        Cut = then(Rest),
        prove_opaquely(Rest, Depth, Depths)
    ).

% prove(+Goal, +Depth, +Depths, -Cut): stops at a cut, with Cut = then(GoalsAfterIt).
prove(Goal, _, _, _) :-
    var(Goal),
    !,
    instantiation_error(Goal).
prove(Module:Qualified, Depth, Depths, Cut) :-
    strip_module(Module:Qualified, Inner, Goal),
    nonvar(Goal),
    with_qualified_parts(Goal, Inner, Control),
    !,
    prove(Control, Depth, Depths, Cut).
prove(true, _, _, _) :-
    !.
prove(!, _, _, then(true)) :-
    !.
prove((First, Second), Depth, Depths, Cut) :-
    !,
    prove(First, Depth, Depths, FirstCut),
    (   var(FirstCut)
    ->  prove(Second, Depth, Depths, Cut)
    ;   FirstCut = then(Rest),
        Cut = then((Rest, Second))
    ).
prove((If -> Then ; Else), Depth, Depths, Cut) :-
    !,
    (   prove_opaquely(If, Depth, Depths)
    ->  prove(Then, Depth, Depths, Cut)
    ;   prove(Else, Depth, Depths, Cut)
    ).
prove((If *-> Then ; Else), Depth, Depths, Cut) :-
    !,
    (   prove_opaquely(If, Depth, Depths)
    *-> prove(Then, Depth, Depths, Cut)
    ;   prove(Else, Depth, Depths, Cut)
    ).
prove((Either ; Or), Depth, Depths, Cut) :-
    !,
    (   prove(Either, Depth, Depths, Cut)
    ;   prove(Or, Depth, Depths, Cut)
    ).
prove((If -> Then), Depth, Depths, Cut) :-
    !,
    (   prove_opaquely(If, Depth, Depths)
    ->  prove(Then, Depth, Depths, Cut)
    ).
prove((If *-> Then), Depth, Depths, Cut) :-
    !,
    prove_opaquely(If, Depth, Depths),
    prove(Then, Depth, Depths, Cut).
prove(\+ Goal, Depth, Depths, _) :-
    !,
    \+ prove_opaquely(Goal, Depth, Depths).
prove(Goal, Depth, Depths, _) :-
    strip_module(Goal, Module, Plain),
    called_goal(Plain, Module, Called),
    !,
    prove_opaquely(Called, Depth, Depths).
prove(Goal, Depth, Depths, _) :-
    Depths = depths(Deepest, Limit),
    (   Depth > Deepest
    ->  nb_setarg(1, Depths, Depth)
    ;   true
    ),
    Depth =< Limit,
    (   '$home_of_rules'(Goal, Module)
    ->  Deeper is Depth + 1,
        prove_by_clauses(Goal, Module, Deeper, Depths)
    ;   call(Goal)
    ).

called_goal(Call, Module, Called) :-
    compound(Call),
    functor(Call, Name, _),
    is_caller(Name),
    Call =.. [_, Qualified|Extra],
    strip_module(Module:Qualified, Home, Closure),
    callable(Closure),
    (   Name == call
    ->  Closure =.. Start,
        append(Start, Extra, Parts),
        Goal =.. Parts,
        Called = Home:Goal
    ;   Extra == [],
        memberchk(Name-Called, [once-(Home:Closure -> true), ignore-(Home:Closure -> true ; true), not-(\+ Home:Closure)])
    ).

is_caller(call).
is_caller(once).
is_caller(ignore).
is_caller(not).

with_qualified_parts(true, _, true).
with_qualified_parts(!, _, !).
with_qualified_parts((First, Second), Module, (Module:First, Module:Second)).
with_qualified_parts((If -> Then), Module, (Module:If -> Module:Then)).
with_qualified_parts((If *-> Then), Module, (Module:If *-> Module:Then)).
with_qualified_parts(\+ Goal, Module, \+ Module:Goal).
with_qualified_parts((Either ; Or), Module, (Left ; Module:Or)) :-
    ( nonvar(Either), with_qualified_parts(Either, Module, Left) -> true ; Left = Module:Either ).

prove_by_clauses(Goal, Module, Depth, Depths) :-
    clause(Goal, Body),
    prove(Module:Body, Depth, Depths, Cut),
    (   var(Cut)
    ->  true
    ;   !,
        Cut = then(Rest),
        prove_opaquely(Rest, Depth, Depths)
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
