% Names from Quintus Prolog and SICStus Prolog.

:- module(quintus,
          [ on_exception/3, raise_exception/1, prolog_flag/2, simple/1, genarg/3, skip_line/0,
            skip_line/1, abs/2, sqrt/2, pow/3, sin/2, cos/2, tan/2, log/2, log10/2, floor/2,
            ceiling/2, round/2, sign/2, asin/2, acos/2, atan/2, atan2/3, atom_char/2, compile/1,
            unix/1
          ]).

:- meta_predicate
    on_exception(?, 0, 0),
    compile(:).

%! on_exception(?Catcher, :Goal, :Recovery)
%  The same as catch(Goal, Catcher, Recovery).
on_exception(Catcher, Goal, Recovery) :-
    catch(Goal, Catcher, Recovery).

%! raise_exception(+Ball)
%  The same as throw/1.
raise_exception(Ball) :-
    throw(Ball).

%! prolog_flag(?Flag, ?Value)
%  The same as current_prolog_flag/2.
prolog_flag(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%! simple(@Term)
%  Term is not compound.
simple(Term) :-
    \+ compound(Term).

%! genarg(?Position, +Term, ?Argument)
%  Like arg/3, for each position in turn.
genarg(Position, Term, Argument) :-
    Term =.. [_|Arguments],
    nth1(Position, Arguments, Argument).

%! skip_line
%  Skips the rest of a line of the current input.
skip_line :-
    current_input(Stream),
    skip_line(Stream).

%! skip_line(+Stream)
%  Skips the rest of a line of Stream.
skip_line(Stream) :-
    read_line_to_codes(Stream, _).

%! pow(+X, +Y, -Result)
%  Result is X ** Y.
pow(X, Y, Result) :-
    Result is X ** Y.

%! abs(+X, -Result)
%  Result is abs(X).
abs(X, Result) :-
    Result is abs(X).

%! sqrt(+X, -Result)
%  Result is sqrt(X).
sqrt(X, Result) :-
    Result is sqrt(X).

%! sin(+X, -Result)
%  Result is sin(X).
sin(X, Result) :-
    Result is sin(X).

%! cos(+X, -Result)
%  Result is cos(X).
cos(X, Result) :-
    Result is cos(X).

%! tan(+X, -Result)
%  Result is tan(X).
tan(X, Result) :-
    Result is tan(X).

%! log(+X, -Result)
%  Result is log(X).
log(X, Result) :-
    Result is log(X).

%! log10(+X, -Result)
%  Result is log10(X).
log10(X, Result) :-
    Result is log10(X).

%! floor(+X, -Result)
%  Result is floor(X).
floor(X, Result) :-
    Result is floor(X).

%! ceiling(+X, -Result)
%  Result is ceiling(X).
ceiling(X, Result) :-
    Result is ceiling(X).

%! round(+X, -Result)
%  Result is round(X).
round(X, Result) :-
    Result is round(X).

%! sign(+X, -Result)
%  Result is sign(X).
sign(X, Result) :-
    Result is sign(X).

%! asin(+X, -Result)
%  Result is asin(X).
asin(X, Result) :-
    Result is asin(X).

%! acos(+X, -Result)
%  Result is acos(X).
acos(X, Result) :-
    Result is acos(X).

%! atan(+X, -Result)
%  Result is atan(X).
atan(X, Result) :-
    Result is atan(X).

%! atan2(+Y, +X, -Result)
%  Result is atan2(Y, X).
atan2(Y, X, Result) :-
    Result is atan2(Y, X).

%! atom_char(?Char, ?Code)
%  The same as char_code/2.
atom_char(Char, Code) :-
    char_code(Char, Code).

%! compile(:Files)
%  The same as consult/1.
compile(Files) :-
    consult(Files).

%! unix(+Action)
%  Action is system(Command), shell(Command), cd(Directory), access(File, 0), argv(Words) or args(Words).
unix(Action) :-
    must_be(nonvar, Action),
    (   ( Action = system(Command) ; Action = shell(Command) )
    ->  shell(Command)
    ;   Action = cd(Directory)
    ->  change_directory(Directory)
    ;   Action = access(File, 0)
    ->  file_exists(File)
    ;   Action = args(Words)
    ->  current_prolog_flag(os_argv, Words)
    ;   Action = argv(Words)
    ->  argument_list(Arguments),
        maplist(atom_codes, Arguments, Spellings),
        maplist(name, Words, Spellings)
    ;   domain_error(unix_action, Action)
    ).
