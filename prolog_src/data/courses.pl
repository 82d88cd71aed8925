% A sample knowledge base for courses.pl.

% course(Course, Prerequisites, Units)
course(ecs10, [], 4).
course(ecs15, [], 2).
course(ecs20, [mat21a], 4).
course(ecs30, [], 4).
course(ecs40, [ecs30], 4).
course(ecs50, [ecs40], 4).
course(ecs60, [ecs20, ecs40], 4).
course(ecs120, [ecs20], 3).
course(ecs122a, [ecs20, ecs60], 3).
course(ecs140a, [ecs50, ecs60], 4).
course(ecs142, [ecs120, ecs140a], 5).
course(ecs188, [], 1).

% student(Name, CurrentCourses, CoursesTaken)
student(john, [ecs60, ecs120], [ecs30, ecs40]).
student(amara, [ecs140a, ecs122a], [mat21a, ecs20, ecs30, ecs40, ecs50, ecs60]).
student(bao, [ecs50, ecs188], [ecs40]).
student(carmen, [ecs40, ecs20], [mat21a, ecs30]).
student(dmitri, [ecs60, ecs50], [mat21a, ecs20, ecs30, ecs40]).
student(elif, [], [ecs10]).

% instructor(Name, Courses)
instructor(jim, [ecs30, ecs60]).
instructor(keiko, [ecs20, ecs120, ecs122a]).
instructor(lars, [ecs40, ecs50]).
instructor(mina, [ecs140a, ecs142]).
instructor(noor, [ecs10, ecs15, ecs188]).
