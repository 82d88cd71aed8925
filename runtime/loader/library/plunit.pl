% Unit tests, written between `:- begin_tests(Unit).` and `:- end_tests(Unit).`
%
% The loader hands each clause of a unit to '$unit_clause'/1 as data, so tests are never compiled.
% A unit's own helpers are asserted for as long as it runs.

:- module(plunit, [run_tests/0, run_tests/1, '$open_unit'/1, '$unit_clause'/1]).

:- meta_predicate prepared(+, +, 1, -).

% unit(Unit, Module, Options), the latest first.
:- dynamic(unit/3).
:- dynamic(unit_clause/2).

'$open_unit'(Module:(_-Opening)) :-
    Opening =.. [begin_tests, Unit|Rest],
    flatten(Rest, Options),
    retractall(unit(Unit, _, _)),
    retractall(unit_clause(Unit, _)),
    asserta(unit(Unit, Module, Options)).

'$unit_clause'(_:(Place-Clause)) :-
    once(unit(Unit, _, _)),
    (   test_parts(Clause, Name, Options, _),
        member(Option, Options),
        \+ is_option(Option)
    ->  format(user_error, 'error: ~w: test ~q has the unknown option ~q, and is not run~n', [Place, Name, Option])
    ;   assertz(unit_clause(Unit, Place-Clause))
    ).

is_option(Option) :-
    callable(Option),
    functor(Option, Name, Arity),
    memberchk(Name/Arity,
              [ true/0, true/1, all/1, set/1, fail/0, false/0, throws/1, exception/1, error/1, error/2,
                forall/1, setup/1, cleanup/1, condition/1, blocked/1, fixme/1, nondet/0, sto/1,
                (==)/2, (=)/2, (=:=)/2, (=@=)/2
              ]).

%! run_tests
%  Runs every unit, reports on standard error, and fails if a test does.
run_tests :-
    findall(Unit, unit(Unit, _, _), LatestFirst),
    reverse(LatestFirst, Units),
    run_tests(Units).

%! run_tests(+Which)
%  Like run_tests/0, for a Unit, a Unit:Test or a list of these.
run_tests(Which) :-
    flatten([Which], Selections),
    maplist(run_selection, Selections, Nested),
    flatten(Nested, Results),
    include(==(passed), Results, Passed),
    include(==(failed), Results, Failed),
    length(Passed, Passes),
    length(Failed, Failures),
    flush_output,
    format(user_error, '% tests passed: ~d, failed: ~d~n', [Passes, Failures]),
    Failures =:= 0.

run_selection(Selection, Results) :-
    must_be(nonvar, Selection),
    (   Selection = Unit:Name
    ->  true
    ;   Unit = Selection
    ),
    (   unit(Unit, Module, Options)
    ->  true
    ;   existence_error(unit_test, Unit)
    ),
    findall(Clause, unit_clause(Unit, Clause), Clauses),
    partition(is_test, Clauses, Tests, Helpers),
    setup_call_cleanup(
        maplist(add_helper(Module), Helpers, References),
        prepared(Module, Options, run_each(Tests, Module, Unit:Name), Results),
        maplist(erase, References)).

is_test(_-Clause) :-
    test_parts(Clause, _, _, _).

test_parts(Clause, Name, Options, Body) :-
    (   Clause = (Head :- Body)
    ->  true
    ;   Head = Clause,
        Body = true
    ),
    (   Head = test(Name)
    ->  Options = []
    ;   Head = test(Name, Given),
        ( is_list(Given) -> Options = Given ; Options = [Given] )
    ).

add_helper(Module, _-Clause, Reference) :-
    expand_term(Clause, Expanded),
    assertz(Module:Expanded, Reference).

% Applies the options that units and tests share around call(Run, Results).
prepared(Module, Options, Run, Results) :-
    (   ( memberchk(blocked(_), Options) ; memberchk(fixme(_), Options) )
    ->  Results = []
    ;   memberchk(condition(Condition), Options),
        \+ Module:Condition
    ->  Results = []
    ;   setting(setup(Setup), Options),
        setting(cleanup(Cleanup), Options),
        setup_call_cleanup(Module:Setup, once(call(Run, Results)), Module:Cleanup)
    ->  true
    ;   format(user_error, 'error: a setup goal failed: ~q~n', [Options]),
        Results = [failed]
    ).

% Not option/3, which would take `Variable = Pattern` for an option.
setting(Setting, Options) :-
    ( memberchk(Setting, Options) -> true ; arg(1, Setting, true) ).

run_each(Tests, Module, Unit:Name, Results) :-
    findall(Result,
            (   member(Place-Test, Tests),
                test_parts(Test, Name, Options, Body),
                setting(forall(Generator), Options),
                Module:Generator,
                prepared(Module, Options, judge(Place, Unit:Name, Options, Module:Body), Result)
            ),
            Results).

judge(Place, Test, Options, Goal, Result) :-
    (   catch(fault(Options, Goal, Fault), Ball, ( \+ expects(Options, Ball), Fault = raised(Ball) ))
    ->  flush_output,
        format(user_error, 'error: ~w: test ~q: ~q~n', [Place, Test, Fault]),
        Result = failed
    ;   Result = passed
    ).

expects(Options, Ball) :-
    expected_ball(Options, Expected),
    subsumes_term(Expected, Ball).

expected_ball(Options, Ball) :-
    (   ( memberchk(throws(Ball), Options) ; memberchk(exception(Ball), Options) )
    ->  true
    ;   Ball = error(Formal, Context),
        ( memberchk(error(Formal), Options) ; memberchk(error(Formal, Context), Options) )
    ->  true
    ).

% fault(+Options, :Goal, -Fault): fails if the goal does what the options say.
fault(Options, Module:Body, Fault) :-
    (   expected_ball(Options, Ball)
    ->  ignore(Module:Body),
        Fault = did_not_raise(Ball)
    ;   ( memberchk(fail, Options) ; memberchk(false, Options) )
    ->  once(Module:Body),
        Fault = succeeded
    ;   member(Option, Options),
        answers_check(Option, Module:Body, Check)
    ->  \+ Module:Check,
        Fault = wrong_answers(Check)
    ;   Module:Body
    ->  member(Option, Options),
        answer_check(Option, Check),
        \+ Module:Check,
        Fault = wrong_answer(Check)
    ;   Fault = failed
    ).

answers_check(all(Comparison), Goal, Check) :-
    Comparison =.. [Operator, Template, Expected],
    findall(Template, Goal, Found),
    Check =.. [Operator, Found, Expected].
answers_check(set(Comparison), Goal, Check) :-
    answers_check(all(Comparison), Goal, Unsorted),
    Unsorted =.. [Operator|Lists],
    maplist(sort, Lists, Sets),
    Check =.. [Operator|Sets].

answer_check(true(Check), Check).
answer_check(Check, Check) :-
    functor(Check, Operator, 2),
    memberchk(Operator, [==, =, =:=, =@=]).
