% Unit tests, written between `:- begin_tests(Unit).` and `:- end_tests(Unit).`
%
% The loader hands each clause of a unit to '$unit_clause'/1 as data, so tests are never compiled.
% A unit's own helpers are asserted for as long as it runs.

:- module(plunit, [run_tests/0, run_tests/1, '$open_unit'/1, '$unit_clause'/1]).

:- meta_predicate
    prepared(+, +, +, 1, -),
    guarded(+, 0, -),
    with_trees(+, 1, -).

% unit(Unit, Place, Module, Options), the latest first.
:- dynamic(unit/4).
:- dynamic(unit_clause/2).

'$open_unit'(Module:(Place-Opening)) :-
    Opening =.. [begin_tests, Unit|Rest],
    flatten(Rest, Options),
    retractall(unit(Unit, _, _, _)),
    retractall(unit_clause(Unit, _)),
    asserta(unit(Unit, Place, Module, Options)).

'$unit_clause'(_:(Place-Clause)) :-
    once(unit(Unit, _, _, _)),
    (   test_parts(Clause, Name, Options, _),
        member(Option, Options),
        \+ is_option(Option)
    ->  format(user_error, 'error: ~w: test ~q has the unknown option ~q, and is not run~n', [Place, Name, Option]),
        assertz(unit_clause(Unit, Place-test(Name, '$refused')))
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
    findall(Unit, unit(Unit, _, _, _), LatestFirst),
    reverse(LatestFirst, Units),
    run_tests(Units).

%! run_tests(+Which)
%  Like run_tests/0, for a Unit, a Unit:Test or a list of these.
run_tests(Which) :-
    flatten([Which], Selections),
    maplist(run_selection, Selections, Nested),
    flatten(Nested, Results),
    maplist(count_of(Results), [passed, failed, skipped], [Passes, Failures, Skips]),
    flush_output,
    (   Results == []
    ->  format(user_error, 'warning: there are no tests to run~n', [])
    ;   Skips =:= 0
    ->  format(user_error, '% tests passed: ~d, failed: ~d~n', [Passes, Failures])
    ;   format(user_error, '% tests passed: ~d, failed: ~d, skipped: ~d~n', [Passes, Failures, Skips])
    ),
    Failures =:= 0.

count_of(Results, Result, Count) :-
    include(==(Result), Results, Matching),
    length(Matching, Count).

run_selection(Selection, Results) :-
    must_be(nonvar, Selection),
    (   Selection = Unit:Name
    ->  true
    ;   Unit = Selection
    ),
    (   unit(Unit, Place, Module, Options)
    ->  true
    ;   existence_error(unit_test, Unit)
    ),
    findall(Clause, unit_clause(Unit, Clause), Clauses),
    partition(is_test, Clauses, Tests, Helpers),
    setup_call_cleanup(
        maplist(add_helper(Module), Helpers, References),
        prepared(unit(Place, Unit), Module, Options, run_each(Tests, Module, Unit:Name), Results),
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
    assertz(Module:Clause, Reference).

% Applies the options that units and tests share around call(Run, Results).
prepared(Subject, Module, Options, Run, Results) :-
    setting(condition(Condition), Options),
    setting(setup(Setup), Options),
    setting(cleanup(Cleanup), Options),
    guarded(Subject,
            (   ( memberchk(blocked(_), Options) ; memberchk(fixme(_), Options) ; \+ Module:Condition )
            ->  Results = [skipped]
            ;   setup_call_cleanup(Module:Setup, with_trees(Options, Run, Results), Module:Cleanup)
            ->  true
            ;   report(Subject, 'its setup goal to succeed'-[], 'failure of ~q'-[Setup]),
                Results = [failed]
            ),
            Results).

% With sto(finite_trees), unification has the occurs check.
with_trees(Options, Run, Results) :-
    (   memberchk(sto(finite_trees), Options)
    ->  current_prolog_flag(occurs_check, Before),
        setup_call_cleanup(set_prolog_flag(occurs_check, true),
                           once(call(Run, Results)),
                           set_prolog_flag(occurs_check, Before))
    ;   once(call(Run, Results))
    ).

% An error in a goal of the options fails one test or unit, and the others still run.
guarded(Subject, Goal, Results) :-
    catch(Goal, Ball,
          (   report(Subject, 'its options to run'-[], 'the exception ~q'-[Ball]),
              Results = [failed]
          )).

% Not option/3, which would take `Variable = Pattern` for an option.
setting(Setting, Options) :-
    ( memberchk(Setting, Options) -> true ; arg(1, Setting, true) ).

run_each(Tests, Module, Unit:Name, Results) :-
    findall(Result,
            (   member(Place-Test, Tests),
                test_parts(Test, Name, Options, Body),
                run_test(test(Place, Unit:Name), Module, Options, Body, Result)
            ),
            Results).

run_test(_, _, ['$refused'], _, [failed]) :-
    !.
run_test(test(Place, Test), Module, Options, Body, Results) :-
    setting(forall(Generator), Options),
    Subject = test(Place, Test, Generator),
    guarded(Subject,
            (   Module:Generator,
                prepared(Subject, Module, Options, judge(Subject, Options, Module:Body), Results)
            ),
            Results).

judge(Subject, Options, Goal, [Result]) :-
    (   catch(fault(Options, Goal, Expected, Found), Ball, unexpected(Options, Ball, Expected, Found))
    ->  report(Subject, Expected, Found),
        Result = failed
    ;   Result = passed
    ).

% Expected and Found are each Format-Arguments.
report(Subject, Expected, Found) :-
    flush_output,
    heading(Subject),
    \+ \+ ( copy_term([Expected, Found], [Format-Arguments, OtherFormat-Others], _),
            numbervars(Arguments-Others, 0, _),
            format(user_error, '  expected: ', []),
            format(user_error, Format, Arguments),
            format(user_error, '~n    actual: ', []),
            format(user_error, OtherFormat, Others),
            nl(user_error)
          ).

heading(unit(Place, Unit)) :-
    format(user_error, 'error: ~w: unit ~q failed~n', [Place, Unit]).
heading(test(Place, Test, Generator)) :-
    (   Generator == true
    ->  format(user_error, 'error: ~w: test ~q failed~n', [Place, Test])
    ;   format(user_error, 'error: ~w: test ~q failed for ~q~n', [Place, Test, Generator])
    ).

unexpected(Options, Ball, Expected, Found) :-
    \+ expects(Options, Ball),
    (   Ball = error(assertion_error(Cause, Qualified), _)
    ->  strip_module(Qualified, _, Assertion),
        Expected = 'the assertion ~q'-[Assertion],
        ( Cause == fail -> Found = failure-[] ; Found = 'the exception ~q'-[Cause] )
    ;   expectation(Options, Expected),
        Found = 'the exception ~q'-[Ball]
    ).

% What the options ask for, where no answer came to compare with it.
expectation(Options, Expected) :-
    (   expected_ball(Options, Ball)
    ->  Expected = 'the exception ~q'-[Ball]
    ;   expects_failure(Options)
    ->  Expected = failure-[]
    ;   member(Option, Options),
        ( Option = all(Check) ; Option = set(Check) ; answer_check(Option, Check) ),
        sides(Check, _, Value)
    ->  Expected = '~q'-[Value]
    ;   Expected = success-[]
    ).

expects_failure(Options) :-
    ( memberchk(fail, Options) -> true ; memberchk(false, Options) ).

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

% fault(+Options, :Goal, -Expected, -Found): fails if the goal does what the options say.
fault(Options, Module:Body, Expected, Found) :-
    (   expected_ball(Options, _)
    ->  expectation(Options, Expected),
        ( Module:Body -> Found = success-[] ; Found = failure-[] )
    ;   expects_failure(Options)
    ->  once(Module:Body),
        Expected = failure-[],
        Found = success-[]
    ;   member(Option, Options),
        answers_check(Option, Module:Body, Check)
    ->  mismatch(Module, Check, Expected, Found)
    ;   Module:Body
    ->  member(Option, Options),
        answer_check(Option, Check),
        mismatch(Module, Check, Expected, Found)
    ;   expectation(Options, Expected),
        Found = failure-[]
    ).

mismatch(Module, Check, Expected, Found) :-
    \+ Module:Check,
    (   sides(Check, Actual, Wanted)
    ->  Expected = '~q'-[Wanted],
        Found = '~q'-[Actual]
    ;   Expected = '~q'-[Check],
        Found = false-[]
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
    sides(Check, _, _).

sides(Check, Actual, Wanted) :-
    Check =.. [Operator, Actual, Wanted],
    memberchk(Operator, [==, =, =:=, =@=]).
