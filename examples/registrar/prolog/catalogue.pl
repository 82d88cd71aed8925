% course(Course, Units, Prerequisites)
course(programming, 4, []).
course(discrete_maths, 4, []).
course(ethics, 2, []).
course(data_structures, 4, [programming, discrete_maths]).
course(architecture, 4, [programming]).
course(algorithms, 3, [data_structures]).
course(languages, 4, [data_structures]).
course(compilers, 5, [languages, architecture]).

% meets(Course, Day, From, To), in hours.
meets(programming, monday, 9, 11).
meets(discrete_maths, tuesday, 9, 11).
meets(ethics, friday, 14, 16).
meets(data_structures, monday, 13, 15).
meets(architecture, wednesday, 9, 12).
meets(algorithms, thursday, 9, 11).
meets(languages, wednesday, 11, 13).
meets(compilers, friday, 9, 12).

% most_units(Standing, Units): the heaviest load that a student may take on.
most_units(good, 14).
most_units(probation, 8).
