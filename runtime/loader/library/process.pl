% Running other programs, without a shell.

:- module(process, [process_create/3, process_wait/2, process_wait/3, process_kill/1, process_kill/2]).

%! process_create(+Program, +Arguments, +Options)
%  Starts a file, or path(Name). The options are cwd/1, env/1, environment/1, process(Id), and stdin/1,
%  stdout/1 and stderr/1 with `std`, `null` or pipe(Stream). Without process/1 or a pipe it waits, and
%  a status other than exit(0) is an error.
process_create(Program, Arguments, Options) :-
    must_be(list, Arguments),
    must_be(list, Options),
    forall(( member(Option, Options), is_lacking(Option) ), domain_error(process_option, Option)),
    executable(Program, Path),
    maplist(word, Arguments, Words),
    option(cwd(Directory), Options, '.'),
    environment(Options, Environment),
    maplist(end(Options), [stdin, stdout, stderr], Ends, Settings),
    include(var, Ends, Pipes),
    '$start_process'([Path|Words], Directory, Environment, Ends, Process),
    maplist(set_up, Ends, Settings),
    (   option(process(Id), Options)
    ->  Id = Process
    ;   Pipes \== []
    ->  true
    ;   process_wait(Process, Status),
        ( Status == exit(0) -> true ; throw(error(process_error(Path, Status), _)) )
    ).

is_lacking(detached(true)).
is_lacking(window(true)).
is_lacking(priority(_)).

executable(Program, Path) :-
    must_be(nonvar, Program),
    (   Program = path(Name),
        getenv('PATH', Variable),
        atomic_list_concat(Directories, :, Variable),
        member(Directory, Directories),
        directory_file_path(Directory, Name, Candidate),
        exists_file(Candidate),
        access_file(Candidate, execute)
    ->  absolute_file_name(Candidate, Path)
    ;   absolute_file_name(Program, Path, [access(execute)])
    ).

word(Argument, Word) :-
    must_be(nonvar, Argument),
    (   Argument = file(Word)
    ->  true
    ;   is_list(Argument)
    ->  maplist(word, Argument, Words),
        atomic_list_concat(Words, Word)
    ;   Word = Argument
    ).

environment(Options, [Inherits|Words]) :-
    (   option(env(Variables), Options)
    ->  Inherits = false
    ;   option(environment(Variables), Options, []),
        Inherits = true
    ),
    foldl(variable, Variables, Words, []).

variable(Variable, [Name, Word|Words], Words) :-
    ( Variable = (Name = Value) -> word(Value, Word) ; type_error(env_variable, Variable) ).

end(Options, Name, End, Settings) :-
    Option =.. [Name, Way],
    option(Option, Options, std),
    must_be(nonvar, Way),
    (   memberchk(Way-End-Settings, [std-true-[], null-false-[], pipe(Pipe)-Pipe-[], pipe(Pipe, Own)-Pipe-Own])
    ->  must_be(var, Pipe)
    ;   domain_error(process_option, Option)
    ).

set_up(End, Settings) :-
    maplist(set_stream(End), Settings).

%! process_wait(+Process, -Status)
%  Waits until Process has ended, with exit(Code) or killed(Signal).
process_wait(Process, Status) :-
    '$process_status'(Process, true, Raw),
    status(Raw, Status).

status(Raw, Status) :-
    Signal is Raw /\ 0x7F,
    Code is Raw >> 8,
    ( Signal =:= 0 -> Status = exit(Code) ; Status = killed(Signal) ).

%! process_wait(+Process, -Status, +Options)
%  With the option timeout(Seconds), Status is `timeout` if Process runs on for longer.
process_wait(Process, Status, Options) :-
    ( option(release(false), Options) -> domain_error(process_option, release(false)) ; true ),
    option(timeout(Seconds), Options, infinite),
    (   Seconds == infinite
    ->  process_wait(Process, Status)
    ;   get_time(Now),
        Deadline is Now + Seconds,
        poll(Process, Deadline, Status)
    ).

poll(Process, Deadline, Status) :-
    (   '$process_status'(Process, false, Raw)
    ->  status(Raw, Status)
    ;   get_time(Now),
        Now >= Deadline
    ->  Status = timeout
    ;   sleep(0.005),
        poll(Process, Deadline, Status)
    ).

%! process_kill(+Process)
%  Sends Process the signal `term`.
process_kill(Process) :-
    process_kill(Process, term).

%! process_kill(+Process, +Signal)
%  Sends Process a signal, by number or by a name such as `kill`.
process_kill(Process, Signal) :-
    (   integer(Signal)
    ->  Name = Signal
    ;   upcase_atom(Signal, Upper),
        ( sub_atom(Upper, 0, _, _, 'SIG') -> Name = Upper ; atom_concat('SIG', Upper, Name) )
    ),
    send_signal(Process, Name).
