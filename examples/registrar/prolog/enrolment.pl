% The rules of enrolment.

% student(Name, Standing, Passed, Requested) arrives at run time.
:- dynamic(student/4).

% obstacle(+Name, -Obstacle): a reason why the student cannot have the courses requested.
obstacle(Name, Obstacle) :-
    student(Name, Standing, Passed, Requested),
    (   member(Course, Requested),
        course_obstacle(Course, Passed, Obstacle)
    ;   clash(Requested, Obstacle)
    ;   overload(Standing, Requested, Obstacle)
    ).

course_obstacle(Course, _, unknown_course(Course)) :-
    \+ course(Course, _, _).
course_obstacle(Course, Passed, already_passed(Course)) :-
    memberchk(Course, Passed).
course_obstacle(Course, Passed, missing_prerequisite(Course, Earlier)) :-
    setof(Needed, needs(Course, Needed), All),
    member(Earlier, All),
    \+ memberchk(Earlier, Passed).

needs(Course, Earlier) :-
    course(Course, _, Prerequisites),
    member(Direct, Prerequisites),
    (   Earlier = Direct
    ;   needs(Direct, Earlier)
    ).

clash(Courses, clash(One, Other, Day)) :-
    append(_, [One|Later], Courses),
    member(Other, Later),
    meets(One, Day, From, To),
    meets(Other, Day, OtherFrom, OtherTo),
    From < OtherTo,
    OtherFrom < To.

overload(Standing, Courses, overload(Total, Most)) :-
    findall(Units, ( member(Course, Courses), course(Course, Units, _) ), Loads),
    sum_list(Loads, Total),
    most_units(Standing, Most),
    Total > Most.

% open_to(+Name, -Courses): the courses that the student is ready for.
open_to(Name, Courses) :-
    student(Name, _, Passed, _),
    findall(Course, ( course(Course, _, _), \+ course_obstacle(Course, Passed, _) ), Courses).
