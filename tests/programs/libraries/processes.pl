% Reference: swipl
% library(process): arguments reach the program as they are.
:- expects_dialect(swi).
:- use_module(library(process)).

all_of(Stream) :- read_string(Stream, _, Text), close(Stream), print(Text), nl.

main :-
    process_create(path(echo), ['$HOME; *', [a, 1]], [stdout(pipe(Echo))]),
    all_of(Echo),
    process_create(path(cat), [], [stdin(pipe(In)), stdout(pipe(Out)), process(Cat)]),
    write(In, there), close(In),
    all_of(Out),
    process_wait(Cat, Done), writeln(Done),
    process_create(path(sh), ['-c', 'echo $A; pwd >&2; exit 3'],
                   [env(['A'=1]), cwd(/), stdout(pipe(Both)), stderr(pipe(Both)), process(Shell)]),
    all_of(Both),
    process_wait(Shell, Status), writeln(Status),
    catch(process_create(path(false), [], []), error(process_error(_, Failure), _), writeln(Failure)),
    process_create(path(cat), [], [stdin(pipe(Open)), process(Waiting)]),
    process_wait(Waiting, Running, [timeout(0)]), writeln(Running),
    process_kill(Waiting),
    process_wait(Waiting, Killed), writeln(Killed),
    close(Open),
    catch(process_create(path('no such program'), [], []), error(existence_error(_, Missing), _), writeln(Missing)).
