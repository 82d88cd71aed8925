% Time limits on goals.

:- module(time, [call_with_time_limit/2]).

:- meta_predicate call_with_time_limit(+, 0).

%! call_with_time_limit(+Seconds, :Goal)
%  Calls Goal once, and throws time_limit_exceeded if it takes longer. It also ends a wait for a pipe or a process.
call_with_time_limit(Seconds, Goal) :-
    setup_call_cleanup('$start_alarm'(Seconds, Depth), once(Goal), '$stop_alarm'(Depth)).
