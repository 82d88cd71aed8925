% Queries about a university's courses. The knowledge base has these facts:
%
%   course(Course, Prerequisites, Units)
%   student(Name, CurrentCourses, CoursesTaken)
%   instructor(Name, Courses)
%
% Each query has one answer: a sorted list without duplicates, [] when there is nothing.

% fc_course(-Courses): the courses of 3 or 4 units.
fc_course(Courses) :-
    findall(Course, ( course(Course, _, Units), full_credit(Units) ), Found),
    sort(Found, Courses).

full_credit(3).
full_credit(4).

% imprereq(+Course, -Courses): the courses that name Course as an immediate prerequisite.
imprereq(Course, Courses) :-
    findall(Later, requires(Later, Course), Found),
    sort(Found, Courses).

% students(+Course, -Names): the students now taking Course.
students(Course, Names) :-
    findall(Name, takes(Name, Course), Found),
    sort(Found, Names).

% students_prereq(-Names): the students now taking a course with a direct or indirect
% prerequisite that they have not taken.
students_prereq(Names) :-
    findall(Name, unprepared(Name), Found),
    sort(Found, Names).

unprepared(Name) :-
    student(Name, Current, Taken),
    prerequisites(Current, [], Needed),
    member(Course, Needed),
    \+ memberchk(Course, Taken).

% allprereq(+Course, -Courses): the direct and indirect prerequisites of Course.
allprereq(Course, Courses) :-
    prerequisites([Course], [], Found),
    sort(Found, Courses).

% prerequisites(+Pending, +Known, -All): All is Known and everything that the Pending courses need.
% A course is pending only when it is first found, so a cycle of prerequisites ends.
prerequisites([], All, All).
prerequisites([Course|Pending], Known, All) :-
    findall(Earlier, ( requires(Course, Earlier), \+ memberchk(Earlier, Known) ), New),
    append(New, Known, NowKnown),
    append(New, Pending, NowPending),
    prerequisites(NowPending, NowKnown, All).

% student_teach(+Course, -Names): the instructors of any course that a student now in Course is
% now taking.
student_teach(Course, Names) :-
    findall(Name, ( takes(Student, Course), takes(Student, Any), teaches(Name, Any) ), Found),
    sort(Found, Names).

requires(Course, Prerequisite) :-
    course(Course, Prerequisites, _),
    member(Prerequisite, Prerequisites).

takes(Student, Course) :-
    student(Student, Current, _),
    member(Course, Current).

teaches(Instructor, Course) :-
    instructor(Instructor, Courses),
    member(Course, Courses).
