% Giving a goal a limited time.

:- module(time, [call_with_time_limit/2]).

:- meta_predicate call_with_time_limit(+, 0).

%! call_with_time_limit(+Seconds, :Goal)
%  Calls Goal once, and throws `time_limit_exceeded` if it is still running after Seconds.
call_with_time_limit(Seconds, Goal) :-
    (   Seconds > 0
    ->  setup_call_cleanup('$start_alarm'(Seconds), once(Goal), '$stop_alarm')
    ;   throw(time_limit_exceeded)
    ).
