% Time limits on goals, and alarms.

:- module(time,
          [ call_with_time_limit/2, alarm/3, alarm/4, alarm_at/3, alarm_at/4, install_alarm/1,
            install_alarm/2, uninstall_alarm/1, remove_alarm/1, current_alarm/4
          ]).

:- meta_predicate
    call_with_time_limit(+, 0),
    alarm(+, 0, -),
    alarm(+, 0, -, +),
    alarm_at(+, 0, -),
    alarm_at(+, 0, -, +),
    current_alarm(?, :, ?, ?).

% known(Number, Stamp, Goal, Removes, State): State is `inactive`, `done` or scheduled(Waiter).
:- dynamic(known/5).

%! call_with_time_limit(+Seconds, :Goal)
%  Calls Goal once, and throws time_limit_exceeded if it takes longer. It also ends a wait for a pipe or a process.
call_with_time_limit(Seconds, Goal) :-
    setup_call_cleanup('$start_alarm'(Seconds, Depth), once(Goal), '$stop_alarm'(Depth)).

%! alarm(+Seconds, :Goal, -Alarm)
%! alarm(+Seconds, :Goal, -Alarm, +Options)
%  After Seconds, this thread calls Goal as for thread_signal/2. The options are remove(Bool) and install(Bool).
alarm(Seconds, Goal, Alarm) :-
    alarm(Seconds, Goal, Alarm, []).

alarm(Seconds, Goal, Alarm, Options) :-
    from_now(Seconds, Stamp),
    alarm_at(Stamp, Goal, Alarm, Options).

from_now(Seconds, Stamp) :-
    must_be(number, Seconds),
    get_time(Now),
    Stamp is Now + Seconds.

%! alarm_at(+Stamp, :Goal, -Alarm)
%! alarm_at(+Stamp, :Goal, -Alarm, +Options)
%  Like alarm/4, at a time as get_time/1 gives it.
alarm_at(Stamp, Goal, Alarm) :-
    alarm_at(Stamp, Goal, Alarm, []).

alarm_at(Stamp, Goal, '$alarm'(Number), Options) :-
    must_be(number, Stamp),
    option(remove(Removes), Options, false),
    option(install(Installs), Options, true),
    maplist(must_be(boolean), [Removes, Installs]),
    flag('$alarm', Number, Number + 1),
    assertz(known(Number, Stamp, Goal, Removes, inactive)),
    ( Installs == true -> install_alarm('$alarm'(Number)) ; true ).

%! install_alarm(+Alarm)
%! install_alarm(+Alarm, +Seconds)
%  Schedules an alarm that is not, for its own time or for Seconds from now.
install_alarm(Alarm) :-
    record(Alarm, _, Stamp, _),
    schedule(Alarm, Stamp).

install_alarm(Alarm, Seconds) :-
    from_now(Seconds, Stamp),
    schedule(Alarm, Stamp).

record(Alarm, Number, Stamp, State) :-
    must_be(ground, Alarm),
    ( Alarm = '$alarm'(Number), known(Number, Stamp, _, _, State) -> true ; domain_error(alarm, Alarm) ).

change(Number, Stamp, State) :-
    (   retract(known(Number, _, Goal, Removes, _))
    ->  assertz(known(Number, Stamp, Goal, Removes, State))
    ;   true
    ).

% The waiter starts only when the record names it.
schedule(Alarm, Stamp) :-
    record(Alarm, Number, _, State),
    ( State = scheduled(_) -> permission_error(install, alarm, Alarm) ; true ),
    thread_self(Owner),
    thread_create(wait(Owner, Number, Stamp), Waiter, [detached(true)]),
    change(Number, Stamp, scheduled(Waiter)),
    thread_send_message(Waiter, start).

wait(Owner, Number, Stamp) :-
    thread_self(Waiter),
    thread_get_message(start),
    (   thread_get_message(Waiter, stop, [deadline(Stamp)])
    ->  true
    ;   catch(thread_signal(Owner, ring(Number, Waiter)), error(existence_error(thread, _), _), true)
    ).

ring(Number, Waiter) :-
    retract(known(Number, Stamp, Goal, Removes, scheduled(Waiter))),
    ( Removes == true -> true ; assertz(known(Number, Stamp, Goal, Removes, done)) ),
    call(Goal).

%! uninstall_alarm(+Alarm)
%  Keeps an alarm from ringing until install_alarm/1,2.
uninstall_alarm(Alarm) :-
    record(Alarm, Number, Stamp, State),
    change(Number, Stamp, inactive),
    (   State = scheduled(Waiter)
    ->  catch(thread_send_message(Waiter, stop), error(existence_error(_, _), _), true)
    ;   true
    ).

%! remove_alarm(+Alarm)
%  Forgets an alarm, which will not ring.
remove_alarm(Alarm) :-
    uninstall_alarm(Alarm),
    Alarm = '$alarm'(Number),
    retractall(known(Number, _, _, _, _)).

%! current_alarm(?Stamp, :Goal, ?Alarm, ?Status)
%  Status is `scheduled`, `inactive` or `done`.
current_alarm(Stamp, Qualified, '$alarm'(Number), Status) :-
    strip_module(Qualified, _, Goal),
    known(Number, Stamp, Stored, _, State),
    strip_module(Stored, _, Goal),
    functor(State, Status, _).
