% Reading dates. The other predicates on dates are built in.

:- module(date, [parse_time/2, parse_time/3, day_of_the_year/2]).

:- use_module(library(dcg/basics)).

%! parse_time(+Text, -Stamp)
%  Like parse_time/3, in any format.
parse_time(Text, Stamp) :-
    parse_time(Text, _, Stamp).

%! parse_time(+Text, ?Format, -Stamp)
%  Text spells the time Stamp in the Format `iso_8601` or `rfc_1123`. Without a zone it is local.
parse_time(Text, Format, Stamp) :-
    atom_codes(Text, Codes),
    once(phrase(time(Format, Date), Codes)),
    date_time_stamp(Date, Stamp).

time(iso_8601, date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    fixed(4, Year),
    ( calendar_day(Month, Day) ; week_day(Year, Day), { Month = 1 } ),
    (   ( "T" ; " " )
    ->  clock(Hour, Minute, Second),
        ( zone(West) ; [] )
    ;   { Hour = 0, Minute = 0, Second = 0 }
    ).
time(rfc_1123, date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    ( [_, _, _], ", " ; [] ),
    ( fixed(2, Day) ; fixed(1, Day) ), " ",
    [A, B, C], " ",
    { atom_codes(Name, [A, B, C]),
      nth1(Month, ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'], Name)
    },
    fixed(4, Year), " ",
    clock(Hour, Minute, Second),
    ( " ", ( "GMT", { West = 0 } ; "UTC", { West = 0 } ; zone(West) ) ; [] ).

calendar_day(Month, Day) --> maybe(0'-), fixed(2, Month), maybe(0'-), fixed(2, Day).
calendar_day(1, Day) --> maybe(0'-), fixed(3, Day).
calendar_day(Month, 1) --> "-", fixed(2, Month).
calendar_day(1, 1) --> [].

% The first week is the one with 4 January.
week_day(Year, Day) -->
    maybe(0'-), "W", fixed(2, Week), maybe(0'-), fixed(1, Number),
    { day_of_the_week(date(Year, 1, 4), Fourth), Day is 4 - Fourth + 7 * (Week - 1) + Number }.

clock(Hour, Minute, Second) -->
    fixed(2, Hour),
    (   maybe(0':), fixed(2, Minute),
        ( maybe(0':), fixed(2, Whole), fraction(Whole, Second) ; { Second = 0 } )
    ;   { Minute = 0, Second = 0 }
    ).

fraction(Whole, Second) -->
    (   ( "." ; "," ), digit(First), digits(Others)
    ->  { number_codes(Part, [0'0, 0'., First|Others]), Second is Whole + Part }
    ;   { Second = Whole }
    ).

zone(0) --> "Z".
zone(West) -->
    ( "+", { Sign = -1 } ; "-", { Sign = 1 } ),
    fixed(2, Hours),
    ( maybe(0':), fixed(2, Minutes) ; { Minutes = 0 } ),
    { West is Sign * (Hours * 3600 + Minutes * 60) }.

maybe(Code) --> ( [Code] -> [] ; [] ).

fixed(Length, Number) -->
    { length(Codes, Length) },
    foldl(digit, Codes),
    { number_codes(Number, Codes) }.

%! day_of_the_year(+Date, -Number)
%  Date, a date/3 term, is the day of this Number, from 1.
day_of_the_year(Date, Number) :-
    format_time(atom(Digits), '%j', Date),
    atom_number(Digits, Number).
