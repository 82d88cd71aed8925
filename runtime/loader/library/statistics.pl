% Measuring goals. time/1 and statistics/0,2 are built in.

:- module(statistics, [call_time/2, call_time/3]).

:- meta_predicate
    call_time(0, -),
    call_time(0, -, -).

%! call_time(:Goal, -Time)
%  Calls Goal. The dict Time has the `cpu` and `wall` seconds and the `inferences` up to each answer.
call_time(Goal, Time) :-
    call_time(Goal, Time, true).

%! call_time(:Goal, -Time, -Result)
%  Like call_time/2, but Result says whether Goal has succeeded: `true` or `false`.
call_time(Goal, Time, Result) :-
    readings(Before),
    ( Goal *-> Result = true ; Result = false ),
    readings(After),
    maplist(difference, Before, After, Spent),
    dict_create(Time, time, Spent).

readings([cpu-Processor, inferences-Count, wall-Stamp]) :-
    statistics(cputime, Processor),
    statistics(inferences, Count),
    get_time(Stamp).

difference(Key-Before, Key-After, Key-Spent) :-
    Spent is After - Before.
