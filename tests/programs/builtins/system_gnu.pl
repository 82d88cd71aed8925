% Random numbers, files and processes, as GNU Prolog has them. Works in a directory of its own.
% Reference: gprolog

main :-
    set_seed(42),
    findall(N, ( between(1, 8, _), random(-10, 100, N) ), Numbers), write(Numbers), nl,
    random(Float), Scaled is truncate(Float * 1.0e9), write(Scaled), nl,
    temporary_file('', ferrolog, Directory),
    make_directory(Directory),
    working_directory(Before),
    change_directory(Directory),
    forall(goal(Goal), show(Goal)),
    change_directory(Before),
    delete_directory(Directory).

goal(Goal) :-
    member(Goal,
           [ get_seed(_), set_seed(-1), random(5, 5, _), random(a, 5, _), random(1),
             system('echo hello > a.txt'), file_exists('a.txt'), file_exists('b.txt'),
             file_property('a.txt', size(_)), file_property('a.txt', type(_)), file_property('.', type(_)),
             file_property('a.txt', permission(_)), file_property('a.txt', colour(_)),
             file_permission('a.txt', [read, write]), file_permission('a.txt', execute),
             file_permission('.', search), file_permission('a.txt', colour),
             rename_file('a.txt', 'b.pro'), listed(_), prolog_file_name(b, _), prolog_file_name(c, _),
             prolog_file_name('c.x', _), delete_file('b.pro'), delete_file('b.pro'), unlink('b.pro'),
             make_directory('.'), delete_file(_), delete_file(1),
             absolute_file_name('/a/../b/./c', _), absolute_file_name(user, _), is_absolute_file_name('/a'),
             is_relative_file_name('/a'), decompose_file_name('/a/b.c.d', _, _, _),
             decompose_file_name(a, _, _, _), temporary_name(a, _),
             system('exit 3', _), system('exit 3'), spawn(sh, ['-c', 'exit 4'], _), spawn('./none', []),
             piped(_), filtered(_, _), looped(_), argument_value(-1, _), argument_list(a), environ(1, _),
             sleep(0.01), sleep(-1), sleep(a), statistics(colour, _), date_time(a), date_time(d(_)),
             \+ \+ ( statistics(runtime, [Total, Lap]), Total >= Lap ), keys(_),
             \+ \+ ( date_time(dt(Year, _, _, _, _, _)), Year > 2000 )
           ]).

listed(Sorted) :-
    directory_files('.', Names),
    sort(Names, Sorted).

piped(Term) :-
    popen('cat > piped.pl', write, Out), write(Out, 'through(pipes).'), nl(Out), close(Out),
    popen('cat piped.pl; rm piped.pl', read, In), read(In, Term), close(In).

filtered(Term, Status) :-
    exec('tr a b; exit 5', To, From, Errors, Process),
    write(To, 'aaa.'), nl(To), close(To),
    read(From, Term), close(From), close(Errors),
    wait(Process, Status).

looped(Term) :-
    create_pipe(In, Out), write(Out, 'loop.'), nl(Out), close(Out), read(In, Term), close(In).

keys(Keys) :-
    findall(Key, statistics(Key, _), Keys).

:- include('show.inc').
