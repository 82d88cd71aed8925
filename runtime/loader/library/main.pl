% The entry point of a script, and its command-line options.

:- module(main, [main/0, argv_options/3, argv_options/4]).

:- meta_predicate
    argv_options(:, -, -),
    argv_options(:, -, -, +).

%! main
%  Calls the program's main/1 with the command-line arguments, as atoms.
main :-
    argument_list(Arguments),
    call(user:main, Arguments).

%! argv_options(:Arguments, -Positional, -Options)
%  Reads `--name=value`, `--name`, `--no-name` and `-abc` as options, up to a `--`. If the module has
%  opt_type(Flag, Name, Type), only those are allowed, and their values are converted. An error is
%  reported, and ends the program.
argv_options(Arguments, Positional, Options) :-
    argv_options(Arguments, Positional, Options, [on_error(halt(1))]).

%! argv_options(:Arguments, -Positional, -Options, +Settings)
%  Like argv_options/3, but raises opt_error/1. The Settings are on_error(halt(Status)) and
%  options_after_arguments(Bool).
argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Arguments),
    option(options_after_arguments(Mixed), Settings, true),
    (   \+ current_predicate(Module:opt_type/3)
    ->  untyped(Arguments, Positional, Options)
    ;   option(on_error(halt(Status)), Settings)
    ->  catch(typed(Arguments, Module-Mixed, Positional, Options), error(opt_error(Fault), _),
              ( print_message(error, format('bad command line: ~q', [Fault])), halt(Status) ))
    ;   typed(Arguments, Module-Mixed, Positional, Options)
    ).

typed([], _, [], []).
typed([Argument|Arguments], Scope, Positional, Options) :-
    Scope = Module-Mixed,
    (   Argument == '--'
    ->  Positional = Arguments,
        Options = []
    ;   (   atom_concat('--', Text, Argument)
        ->  typed_long(Text, Module, Arguments, Rest, Options, More)
        ;   atom_chars(Argument, [-, Letter|Letters])
        ->  typed_short([Letter|Letters], Module, Arguments, Rest, Options, More)
        )
    ->  typed(Rest, Scope, Positional, More)
    ;   Mixed == true
    ->  Positional = [Argument|More],
        typed(Arguments, Scope, More, Options)
    ;   Positional = [Argument|Arguments],
        Options = []
    ).

declared(Module, Spelling, Name, Type) :-
    atomic_list_concat(Words, -, Spelling),
    atomic_list_concat(Words, '_', Flag),
    Goal =.. [opt_type, Flag, Name, Type],
    once(Module:Goal).

expect_declared(Module, Spelling, Name, Type) :-
    ( declared(Module, Spelling, Name, Type) -> true ; opt_error(unknown_option(Module:Spelling)) ).

opt_error(Fault) :-
    throw(error(opt_error(Fault), _)).

switch(boolean, true).
switch(boolean(Value), Value).

typed_long(Text, Module, Arguments, Rest, [Option|More], More) :-
    (   sub_atom(Text, Before, 1, After, =)
    ->  sub_atom(Text, 0, Before, _, Spelling),
        sub_atom(Text, _, After, 0, Written),
        expect_declared(Module, Spelling, Name, Type),
        take_value(Spelling, Type, [Written|Arguments], Rest, Value)
    ;   \+ declared(Module, Text, _, _),
        ( atom_concat('no-', Spelling, Text) ; atom_concat(no, Spelling, Text) ),
        declared(Module, Spelling, Name, Type),
        switch(Type, On)
    ->  ( On == true -> Value = false ; Value = true ),
        Rest = Arguments
    ;   expect_declared(Module, Text, Name, Type),
        ( switch(Type, Value) -> Rest = Arguments ; take_value(Text, Type, Arguments, Rest, Value) )
    ),
    Option =.. [Name, Value].

typed_short([], _, Rest, Rest, More, More).
typed_short([Letter|Letters], Module, Arguments, Rest, [Option|Options], More) :-
    expect_declared(Module, Letter, Name, Type),
    Option =.. [Name, Value],
    (   switch(Type, Value)
    ->  typed_short(Letters, Module, Arguments, Rest, Options, More)
    ;   ( Letters == [] -> Given = Arguments ; atom_chars(Written, Letters), Given = [Written|Arguments] ),
        take_value(Letter, Type, Given, Rest, Value),
        Options = More
    ).

take_value(Flag, Type, Arguments, Rest, Value) :-
    (   Arguments = [Written|Rest]
    ->  ( converted(Type, Written, Found) -> Value = Found ; opt_error(value_type(Flag, Type, Written)) )
    ;   opt_error(missing_value(Flag, Type))
    ).

converted('|'(One, Other), Text, Value) :-
    !,
    ( converted(One, Text, Value) -> true ; converted(Other, Text, Value) ).
converted(Type, Text, Value) :-
    switch(Type, _),
    !,
    downcase_atom(Text, Lower),
    memberchk(Lower-Value, [true-true, on-true, yes-true, '1'-true, false-false, off-false, no-false, '0'-false]).
converted(atom, Text, Text) :- !.
converted(file, Text, Text) :- !.
converted(file(Access), Text, Text) :- !, ( Text == (-) -> true ; access_file(Text, Access) ).
converted(directory, Text, Text) :- !.
converted(oneof(Atoms), Text, Text) :- !, memberchk(Text, Atoms).
converted(string, Text, String) :- !, atom_string(Text, String).
converted(term, Text, Term) :- !, catch(term_to_atom(Term, Text), error(syntax_error(_), _), fail).
converted(float, Text, Float) :- !, atom_number(Text, Number), Float is float(Number).
converted(natural, Text, Number) :- !, converted(positive_integer, Text, Number).
converted(Type, Text, Number) :-
    atom_number(Text, Number),
    is_of_type(Type, Number).

untyped([], [], []).
untyped([Argument|Arguments], Positional, Options) :-
    (   Argument == '--'
    ->  Positional = Arguments,
        Options = []
    ;   atom_concat('--', Text, Argument)
    ->  long_option(Text, Option),
        Options = [Option|More],
        untyped(Arguments, Positional, More)
    ;   atom_chars(Argument, [-,Letter|Letters]),
        maplist(short_option, [Letter|Letters], Flags)
    ->  append(Flags, More, Options),
        untyped(Arguments, Positional, More)
    ;   Positional = [Argument|More],
        untyped(Arguments, More, Options)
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
