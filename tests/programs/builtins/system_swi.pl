% File names, dates, the environment and messages, as SWI-Prolog has them.
% Reference: swipl

:- expects_dialect(swi).
:- multifile(prolog:message//1).
:- multifile(message_hook/3).

main :-
    tmp_file(ferrolog, Directory),
    make_directory(Directory),
    working_directory(Before, Directory),
    forall(goal(Goal), show(Goal)),
    working_directory(_, Before),
    delete_directory(Directory),
    print_message(informational, greeting(world)),
    print_message_lines(user_output, '> ', ['a~w'-[1], nl, b]).

prolog:message(greeting(Name)) --> ['Hello, ~w'-[Name], nl, 'Goodbye'].

message_hook(greeting(_), Kind, Lines) :-
    print_message_lines(user_output, kind(Kind), Lines).

goal(Goal) :-
    member(Goal,
           [ setenv('FERROLOG_WORD', 12), getenv('FERROLOG_WORD', _), shell('echo $FERROLOG_WORD > a.txt'),
             unsetenv('FERROLOG_WORD'), getenv('FERROLOG_WORD', _), shell('exit 3', _),
             size_file('a.txt', _), exists_file('a.txt'), exists_file('.'), exists_directory("."),
             access_file('new.txt', write), access_file('new.txt', exist), same_file('a.txt', './a.txt'),
             make_directory_path('d/e'), copy_file('a.txt', 'd/b.txt'), expand_file_name('*/?.t[w-y]t', _),
             expand_file_name('*', _), expand_file_name('*.none', _), expand_file_name(none, _),
             absolute_file_name(none, _, [access(read), file_errors(fail)]),
             \+ \+ absolute_file_name(a, _, [extensions([pl, txt]), access(read)]),
             delete_file('d/b.txt'), delete_directory('d/e'), delete_directory(d), delete_file('a.txt'),
             delete_file('a.txt'), file_base_name('/a/b/', _), file_base_name(/, _),
             file_directory_name(a, _), file_directory_name('/a', _), file_directory_name('a/b/', _),
             file_name_extension(_, _, 'a.b/c'), file_name_extension(_, _, 'a.b.c'),
             file_name_extension(a, '.b', _), file_name_extension('a.b', b, _), file_name_extension(_, b, 'a.b'),
             directory_file_path('a/', b, _), directory_file_path(a, '/b', _), directory_file_path(_, _, 'a/b'),
             stamp_date_time(1000000000.5, _, 'UTC'), stamp_date_time(0, _, 3600),
             date_time_stamp(date(2020, 14, 35, 1, 1, 1, 0, -, -), _), day_of_the_week(date(2024, 2, 29), _),
             date_time_value(time, date(2020, 1, 2, 3, 4, 5, 0, -, -), _),
             laid_out('%a %A %b %B|%c|%C %d %D %e %F %H %I %j %m %M %p %P', _),
             laid_out('%r %R %S %T %u %U %w %W %V %G %y %Y %z %:z %3f %%', _),
             statistics(colour, _), repeatable
           ]).

laid_out(Format, Text) :-
    format_time(atom(Text), Format, date(2021, 1, 3, 15, 4, 5.25, 0, -, -)).

repeatable :-
    set_random(seed(7)), First is random(1 << 100),
    set_random(seed(7)), First =:= random(1 << 100),
    First =\= random(1 << 100).

:- include('show.inc').
