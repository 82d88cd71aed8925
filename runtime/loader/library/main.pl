% The entry point of a script, and its command-line options.

:- module(main, [main/0, argv_options/3]).

%! main
%  Calls the program's main/1 with the command-line arguments, as atoms.
main :-
    argument_list(Arguments),
    call(user:main, Arguments).

%! argv_options(+Arguments, -Positional, -Options)
%  Reads `--name=value`, `--name`, `--no-name` and `-abc` as options, up to a `--`.
argv_options([], [], []).
argv_options([Argument|Arguments], Positional, Options) :-
    (   Argument == '--'
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat('--', Text, Argument)
    ->  long_option(Text, Option),
        Options = [Option|More],
        argv_options(Arguments, Positional, More)
    ;   atom_chars(Argument, [-,Letter|Letters]),
        maplist(short_option, [Letter|Letters], Flags)
    ->  append(Flags, More, Options),
        argv_options(Arguments, Positional, More)
    ;   Positional = [Argument|More],
        argv_options(Arguments, More, Options)
    ).

long_option(Text, Option) :-
    (   sub_atom(Text, Before, 1, After, =)
    ->  sub_atom(Text, 0, Before, _, Spelling),
        sub_atom(Text, _, After, 0, Written),
        (   atom_number(Written, Number)
        ->  Value = Number
        ;   Value = Written
        )
    ;   atom_concat('no-', Spelling, Text)
    ->  Value = false
    ;   Spelling = Text,
        Value = true
    ),
    atomic_list_concat(Words, -, Spelling),
    atomic_list_concat(Words, '_', Name),
    Option =.. [Name, Value].

short_option(Letter, Option) :-
    char_type(Letter, alpha),
    \+ char_type(Letter, digit(_)),
    Option =.. [Letter, true].
