% Spreading goals over threads. Each goal runs on a copy, and its bindings are copied back.

:- module(thread,
          [ concurrent/3, concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4,
            concurrent_forall/2, concurrent_forall/3, concurrent_and/2, concurrent_and/3,
            first_solution/3
          ]).

:- meta_predicate
    concurrent(+, :, +),
    concurrent_maplist(1, ?),
    concurrent_maplist(2, ?, ?),
    concurrent_maplist(3, ?, ?, ?),
    concurrent_forall(0, 0),
    concurrent_forall(0, 0, +),
    concurrent_and(0, 0),
    concurrent_and(0, 0, +),
    first_solution(-, :, +),
    with_pool(+, +, -, 0),
    outcome(0, ?, -),
    job(0, ?, -),
    feed(0, 0, +),
    pass_answers(0, ?, +),
    supply(0, 0, ?, +),
    count_job(0, ?, +, +),
    mapping(1, ?, -),
    mapping(2, ?, ?, -),
    mapping(3, ?, ?, ?, -).

% A pool's threads take job(Goal, Template) from one queue, and put an outcome in another.
with_pool(Size, Backlog, pool(Jobs, Outcomes), Goal) :-
    Started = started([]),
    setup_call_cleanup(
        ( message_queue_create(Jobs, [max_size(Backlog)]),
          message_queue_create(Outcomes, [max_size(Backlog)])
        ),
        ( forall(between(1, Size, _), start(Started, Jobs, Outcomes)), Goal ),
        dismiss(Started, Jobs, Outcomes)).

start(Started, Jobs, Outcomes) :-
    thread_create(work(Jobs, Outcomes), Thread),
    arg(1, Started, Earlier),
    nb_setarg(1, Started, [Thread|Earlier]).

work(Jobs, Outcomes) :-
    repeat,
    thread_get_message(Jobs, job(Goal, Template)),
    outcome(Goal, Template, Outcome),
    thread_send_message(Outcomes, Outcome),
    fail.

outcome(Goal, Template, Outcome) :-
    (   catch(Goal, Ball, true)
    ->  ( var(Ball) -> Outcome = true(Template) ; Outcome = exception(Ball) )
    ;   Outcome = false
    ).

% A thread whose goal catches the signal ends when it finds the queues gone.
dismiss(started(Threads), Jobs, Outcomes) :-
    message_queue_destroy(Jobs),
    message_queue_destroy(Outcomes),
    forall(member(Thread, Threads),
           catch(thread_signal(Thread, throw(unwind(abort))), error(existence_error(_, _), _), true)),
    forall(member(Thread, Threads), thread_join(Thread, _)).

job(Goal, Template, job(Goal, Template)).

% Fails or throws as a job did.
accept(true(Template), Template).
accept(exception(Ball), _) :-
    throw(Ball).

next(pool(_, Outcomes), Template) :-
    thread_get_message(Outcomes, Outcome),
    accept(Outcome, Found),
    !,
    Template = Found.

pool_size(Options, Size) :-
    must_be(list, Options),
    forall(member(Option, Options), ( Option = threads(_) -> true ; domain_error(thread_option, Option) )),
    (   memberchk(threads(Size), Options)
    ->  must_be(positive_integer, Size)
    ;   current_prolog_flag(cpu_count, Size)
    ).

%! concurrent(+Count, :Goals, +Options)
%  Calls each goal once, on at most Count threads. The first to fail or throw stops the rest. Options is [].
concurrent(Count, Qualified, Options) :-
    must_be(positive_integer, Count),
    ( Options = [Option|_] -> domain_error(thread_option, Option) ; must_be(list, Options) ),
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    maplist(job_in(Module), Goals, Jobs),
    run_all(Count, Jobs).

job_in(Module, Goal, Job) :-
    term_variables(Goal, Variables),
    job(Module:Goal, Variables, Job).

run_all(Count, Jobs) :-
    length(Jobs, Length),
    Size is min(Count, Length),
    functor(Templates, templates, Length),
    with_pool(Size, 0, Pool, ( foldl(submit(Pool, Templates), Jobs, 1, _), collect(Length, Pool, Templates) )).

submit(pool(Jobs, _), Templates, job(Goal, Template), Number, Next) :-
    arg(Number, Templates, Template),
    thread_send_message(Jobs, job(Goal, Number-Template)),
    Next is Number + 1.

collect(0, _, _) :-
    !.
collect(Left, Pool, Templates) :-
    next(Pool, Number-Template),
    arg(Number, Templates, Template),
    Fewer is Left - 1,
    collect(Fewer, Pool, Templates).

%! concurrent_maplist(:Goal, ?As)
%  Like maplist/2, with the first answer of each call, and the list shared out among the processors.
concurrent_maplist(Goal, As) :-
    maplist(mapping(Goal), As, Calls),
    share_out(Calls).

%! concurrent_maplist(:Goal, ?As, ?Bs)
%  The same for maplist/3.
concurrent_maplist(Goal, As, Bs) :-
    maplist(mapping(Goal), As, Bs, Calls),
    share_out(Calls).

%! concurrent_maplist(:Goal, ?As, ?Bs, ?Cs)
%  The same for maplist/4.
concurrent_maplist(Goal, As, Bs, Cs) :-
    maplist(mapping(Goal), As, Bs, Cs, Calls),
    share_out(Calls).

mapping(Goal, A, call(Goal, A)).
mapping(Goal, A, B, call(Goal, A, B)).
mapping(Goal, A, B, C, call(Goal, A, B, C)).

% Many small shares even out calls of unequal length.
share_out(Calls) :-
    current_prolog_flag(cpu_count, Count),
    length(Calls, Length),
    (   min(Count, Length) =< 1
    ->  each_once(Calls)
    ;   Share is max(1, Length // (16 * Count)),
        shares(Calls, Share, Jobs),
        run_all(Count, Jobs)
    ).

shares([], _, []) :-
    !.
shares(Calls, Share, [Job|Jobs]) :-
    length(Prefix, Share),
    ( append(Prefix, Rest, Calls) -> First = Prefix ; First = Calls, Rest = [] ),
    term_variables(First, Variables),
    job(each_once(First), Variables, Job),
    shares(Rest, Share, Jobs).

each_once([]).
each_once([Call|Calls]) :-
    once(Call),
    each_once(Calls).

%! concurrent_forall(:Condition, :Action)
%  Like forall/2, with the actions on one thread for each processor.
concurrent_forall(Condition, Action) :-
    concurrent_forall(Condition, Action, []).

%! concurrent_forall(:Condition, :Action, +Options)
%  The same. The one option is threads(Count).
concurrent_forall(Condition, Action, Options) :-
    pool_size(Options, Size),
    with_pool(Size, 0, Pool, feed(Condition, Action, Size-Pool)).

% At most a few jobs for each thread are open, so the condition may have any number of answers.
feed(Condition, Action, Size-Pool) :-
    Open = open(0),
    Most is 16 * Size,
    forall(Condition, count_job(Action, Most, Open, Pool)),
    arg(1, Open, Left),
    forall(between(1, Left, _), next(Pool, _)).

count_job(Action, Most, Open, Pool) :-
    Pool = pool(Jobs, _),
    thread_send_message(Jobs, job(Action, [])),
    arg(1, Open, Before),
    (   Before < Most
    ->  After is Before + 1,
        nb_setarg(1, Open, After)
    ;   next(Pool, _)
    ).

%! concurrent_and(:Generator, :Test)
%  The answers of (Generator, Test) in any order, with the tests on one thread for each processor.
concurrent_and(Generator, Test) :-
    concurrent_and(Generator, Test, []).

%! concurrent_and(:Generator, :Test, +Options)
%  The same. The one option is threads(Count).
concurrent_and(Generator, Test, Options) :-
    pool_size(Options, Testers),
    Size is Testers + 1,
    Backlog is 4 * Size,
    term_variables(Generator-Test, Variables),
    Pool = pool(Jobs, _),
    job(supply(Generator, Test, Variables, Pool), supplied, Supply),
    with_pool(Size, Backlog, Pool, ( thread_send_message(Jobs, Supply), answers(Pool, 1, Variables) )).

% Each job is announced before it can end, so the count of open ones is zero only at the end.
supply(Generator, Test, Variables, pool(Jobs, Outcomes)) :-
    job(pass_answers(Test, Variables, Outcomes), tested, Job),
    forall(Generator, ( thread_send_message(Outcomes, true(begun)), thread_send_message(Jobs, Job) )).

pass_answers(Test, Variables, Outcomes) :-
    forall(Test, thread_send_message(Outcomes, true(answer(Variables)))).

answers(Pool, Open, Variables) :-
    Open > 0,
    next(Pool, News),
    (   News = answer(Found)
    ->  (   Variables = Found
        ;   answers(Pool, Open, Variables)
        )
    ;   ( News == begun -> Now is Open + 1 ; Now is Open - 1 ),
        answers(Pool, Now, Variables)
    ).

%! first_solution(-Template, :Goals, +Options)
%  Template is from the first of Goals to end, each on its own thread; the others are stopped.
%  With on_fail(continue) or on_error(continue), a goal that ends in that way does not count.
first_solution(Template, Qualified, Options) :-
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    must_be(list, Options),
    forall(member(Option, Options), race_option(Option)),
    length(Goals, Size),
    Pool = pool(Jobs, _),
    with_pool(Size, 0, Pool,
              ( forall(member(Goal, Goals), thread_send_message(Jobs, job(Module:Goal, Template))),
                winner(Size, Pool, Options, Found)
              )),
    Template = Found.

race_option(Option) :-
    (   ( Option = on_fail(Reaction) ; Option = on_error(Reaction) )
    ->  must_be(oneof([stop, continue]), Reaction)
    ;   domain_error(thread_option, Option)
    ).

winner(Left, Pool, Options, Found) :-
    Left > 0,
    Pool = pool(_, Outcomes),
    thread_get_message(Outcomes, Outcome),
    (   (   Outcome == false
        ->  memberchk(on_fail(continue), Options)
        ;   Outcome = exception(_),
            memberchk(on_error(continue), Options)
        )
    ->  Fewer is Left - 1,
        winner(Fewer, Pool, Options, Found)
    ;   once(accept(Outcome, Found))
    ).
