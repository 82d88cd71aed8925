% Timing goals, and dates.

:- module(timing,
          [ time/1, statistics/0, format_time/3, format_time/4, date/1, day_of_the_week/2,
            date_time_value/3
          ]).

:- meta_predicate time(0).

%! time(:Goal)
%  Calls Goal, and reports on standard error the time taken by each answer.
time(Goal) :-
    now(Start),
    Timer = timer(Start),
    (   catch(call_det(Goal, Last), Ball, (report(Timer), throw(Ball))),
        report(Timer),
        (   Last == true
        ->  !
        ;   (   true
            ;   now(Restart),
                nb_setarg(1, Timer, Restart),
                fail
            )
        )
    ;   report(Timer),
        fail
    ).

now(Processor-Wall) :-
    statistics(cputime, Processor),
    get_time(Wall).

report(timer(Processor0-Wall0)) :-
    now(Processor1-Wall1),
    Processor is Processor1 - Processor0,
    Wall is Wall1 - Wall0,
    print_message(informational, format('~3f CPU in ~3f seconds', [Processor, Wall])).

%! statistics
%  Shows the time and the memory used so far, on standard error in the swi dialect.
statistics :-
    (   '$dialect'(swi)
    ->  Stream = user_error
    ;   current_output(Stream)
    ),
    cpu_time(Processor),
    real_time(Wall),
    format(Stream, 'Time~t~12|~3d s of processor time in ~3d s~n', [Processor, Wall]),
    forall(member(Label-Key, [ 'Heap'-global_stack, 'Stacks'-local_stack, 'Trail'-trail_stack,
                               'Database'-program, 'Total'-memory
                             ]),
           (   statistics(Key, [Bytes, _]),
               format(Stream, '~w~t~12|~D bytes~n', [Label, Bytes])
           )).

%! format_time(+Output, +Format, +Time)
%  Writes a stamp or a date as C's strftime does, to a stream or to atom(A), string(S) or codes(C).
format_time(Output, Format, Time) :-
    '$format_time'(Format, Time, Text),
    format(Output, '~w', [Text]).

%! format_time(+Output, +Format, +Time, +Locale)
%  Like format_time/3; Locale is `posix` or `current`, and names are English in both.
format_time(Output, Format, Time, Locale) :-
    must_be(oneof([posix, current]), Locale),
    format_time(Output, Format, Time).

%! date(-Date)
%  Date is today, as date(Year, Month, Day).
date(date(Year, Month, Day)) :-
    date_time(dt(Year, Month, Day, _, _, _)).

%! day_of_the_week(+Date, -Number)
%  Date, a date/3 term, is a Monday (1) up to a Sunday (7).
day_of_the_week(Date, Number) :-
    '$format_time'('%u', Date, Digit),
    atom_number(Digit, Number).

%! date_time_value(?Key, +Date, ?Value)
%  Value is the field of a date/9 term that Key names: year, month, ..., date or time.
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer), Value) :-
    Fields = [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second,
               utc_offset-Offset, time_zone-Zone, daylight_saving-Summer,
               date-date(Year, Month, Day), time-time(Hour, Minute, Second)
             ],
    (   atom(Key)
    ->  memberchk(Key-Value, Fields)
    ;   member(Key-Value, Fields)
    ),
    Value \== (-).
