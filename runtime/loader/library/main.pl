% The entry point of a script, and its command-line options.

:- module(main, [main/0, argv_options/3, argv_options/4, argv_usage/1, cli_parse_debug_options/2]).

:- meta_predicate
    argv_options(:, -, -),
    argv_options(:, -, -, +),
    argv_usage(:).

%! main
%  Calls the program's main/1 with the command-line arguments, as atoms.
main :-
    argument_list(Arguments),
    call(user:main, Arguments).

%! argv_options(:Arguments, -Positional, -Options)
%  Reads `--name=value`, `--name`, `--no-name` and `-abc` as options, up to a `--`. If the module has
%  opt_type(Flag, Name, Type), only those are allowed, and their values are converted. An error is
%  reported, and ends the program, as does `--help`.
argv_options(Arguments, Positional, Options) :-
    argv_options(Arguments, Positional, Options, [on_error(halt(1))]).

%! argv_options(:Arguments, -Positional, -Options, +Settings)
%  Like argv_options/3, but raises opt_error/1. The Settings are on_error(Goal) and
%  options_after_arguments(Bool).
argv_options(Qualified, Positional, Options, Settings) :-
    strip_module(Qualified, Module, Arguments),
    option(options_after_arguments(Mixed), Settings, true),
    (   \+ current_predicate(Module:opt_type/3)
    ->  untyped(Arguments, Positional, Options)
    ;   Arguments = [Flag],
        memberchk(Flag-Spelling, ['--help'-help, '-h'-h, '-?'-(?)]),
        \+ declared(Module, Spelling, _, _)
    ->  argv_usage(Module:help),
        halt(0)
    ;   option(on_error(Goal), Settings),
        Goal \== error
    ->  catch(typed(Arguments, Module-Mixed, Positional, Options), error(opt_error(Fault), _),
              ( print_message(error, format('bad command line: ~q', [Fault])), Module:Goal ))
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
converted(term(Options), Text, Term) :-
    !,
    (   select(variable_names(_), Options, Others)
    ->  Term = Read-Names,
        Reading = [variable_names(Names)|Others]
    ;   Term = Read,
        Reading = Options
    ),
    catch(term_string(Read, Text, Reading), error(syntax_error(_), _), fail).
converted(between(Low, High), Text, Value) :-
    ( float(Low) ; float(High) ),
    !,
    converted(float, Text, Value),
    Low =< Value,
    Value =< High.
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

%! argv_usage(:Kind)
%  Lists on standard error the options of the module's opt_type/3, with the texts of its opt_help/2
%  and the names of its opt_meta/2.
argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    ( described(Module, opt_help, help(header), Header) -> help_text('~w~n~n', Header) ; true ),
    ( described(Module, opt_help, help(usage), Usage) -> true ; Usage = ' [options]' ),
    current_prolog_flag(os_argv, [Program|_]),
    format(user_error, 'Usage: ~w', [Program]),
    help_text('~w~n~nOptions:~n', Usage),
    Table = opt_type,
    forall(distinct(Name, call(Module:Table, _, Name, Type)),
           (   findall(Spelling, ( call(Module:Table, Flag, Name, _), flag_spelling(Flag, Spelling) ), Spellings),
               list_option(Module, Name, Type, Spellings)
           )),
    ( described(Module, opt_help, help(footer), Footer) -> help_text('~n~w~n', Footer) ; true ).

described(Module, Table, Key, Text) :-
    current_predicate(Module:Table/2),
    call(Module:Table, Key, Text).

help_text(Format, Text) :-
    (   is_list(Text), \+ is_of_type(codes, Text)
    ->  with_output_to(string(Printed), print_message_lines(current_output, '', Text)),
        split_string(Printed, '', '\n', [String])
    ;   text_to_string(Text, String)
    ),
    format(user_error, Format, [String]).

flag_spelling(Flag, Spelling) :-
    atomic_list_concat(Words, '_', Flag),
    atomic_list_concat(Words, -, Dashed),
    ( atom_length(Flag, 1) -> atom_concat(-, Dashed, Spelling) ; atom_concat('--', Dashed, Spelling) ).

list_option(Module, Name, Type, Spellings) :-
    atomic_list_concat(Spellings, ', ', Flags),
    (   switch(Type, _)
    ->  Value = ''
    ;   described(Module, opt_meta, Name, Value)
    ->  true
    ;   functor(Type, Kind, _),
        upcase_atom(Kind, Value)
    ),
    format(user_error, '~w ~w ~t~28|', [Flags, Value]),
    ( described(Module, opt_help, Name, Help) -> help_text('~w~n', Help) ; nl(user_error) ).

%! cli_parse_debug_options(+Options, -Others)
%  Switches on the topic of each debug(Topic). Others are the options left. Those for a debugger are refused.
cli_parse_debug_options(Options, Others) :-
    exclude(starts_debugging, Options, Others).

starts_debugging(debug(Text)) :-
    term_to_atom(Topic, Text),
    debug(Topic).
starts_debugging(Option) :-
    memberchk(Option, [spy(_), gspy(_), interactive(true)]),
    domain_error(debug_option, Option).
