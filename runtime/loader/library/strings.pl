% Text of several lines.

:- module(strings,
          [ string_lines/2, indent_lines/3, dedent_lines/3, indent_lines/4, interpolate_string/4,
            string/4
          ]).

:- meta_predicate
    indent_lines(1, +, +, -),
    interpolate_string(:, -, +, +).

%! string_lines(?String, ?Lines)
%  Lines are the lines of String, without their newlines.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [''], Ended),
        join_lines(Ended, String)
    ;   split_string(String, '\n', '', Parts),
        (   append(Ended, [Last], Parts),
            string_length(Last, 0)
        ->  Lines = Ended
        ;   Lines = Parts
        )
    ).

join_lines(Lines, String) :-
    atomic_list_concat(Lines, '\n', Text),
    atom_string(Text, String).

%! indent_lines(+Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that is not blank.
indent_lines(Prefix, Text, Indented) :-
    indent_lines(has_words, Prefix, Text, Indented).

has_words(Line) :-
    split_string(Line, '', ' \t', [Words]),
    \+ string_length(Words, 0).

%! indent_lines(:Test, +Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that passes Test.
indent_lines(Test, Prefix, Text, Indented) :-
    split_string(Text, '\n', '', Lines),
    indent_each(Lines, Test, Prefix, Longer),
    join_lines(Longer, Indented).

indent_each([], _, _, []).
indent_each([Line|Lines], Test, Prefix, [Indented|Longer]) :-
    (   \+ ( Lines == [], string_length(Line, 0) ),
        call(Test, Line)
    ->  string_concat(Prefix, Line, Indented)
    ;   Indented = Line
    ),
    indent_each(Lines, Test, Prefix, Longer).

%! dedent_lines(+Text, -Dedented, +Options)
%  Dedented is Text without the margin that all its lines share. The option chars(Text) says what a
%  margin is made of; with tab(Width), a tab counts as the spaces up to the next stop.
dedent_lines(Text, Dedented, Options) :-
    option(tab(Tab), Options, 0),
    option(chars(Given), Options, ' \t'),
    string_codes(Given, Blanks),
    split_string(Text, '\n', '', Lines),
    maplist(split_margin(Blanks, Tab), Lines, Parts),
    findall(Margin, member(Margin-[_|_], Parts), Margins),
    ( Margins = [First|Others] -> foldl(common_prefix, Others, First, Shared) ; Shared = [] ),
    maplist(dedented(Shared), Parts, Shorter),
    join_lines(Shorter, Dedented).

split_margin(Blanks, Tab, Line, Margin-Rest) :-
    string_codes(Line, Codes),
    margin(Codes, Blanks, Tab, 0, Margin, Rest).

margin(Codes, Blanks, Tab, Column, Margin, Rest) :-
    (   Codes = [0'\t|Later], Tab > 0
    ->  Next is (Column // Tab + 1) * Tab,
        format(codes(Margin, More), '~*c', [Next - Column, 0' ]),
        margin(Later, Blanks, Tab, Next, More, Rest)
    ;   Codes = [Code|Later], memberchk(Code, Blanks)
    ->  Margin = [Code|More],
        Next is Column + 1,
        margin(Later, Blanks, Tab, Next, More, Rest)
    ;   Margin = [],
        Rest = Codes
    ).

common_prefix(Left, Right, Shared) :-
    (   Left = [Code|Lefts], Right = [Code|Rights]
    ->  Shared = [Code|More],
        common_prefix(Lefts, Rights, More)
    ;   Shared = []
    ).

dedented(Shared, Margin-Rest, Line) :-
    ( Rest \== [], append(Shared, Kept, Margin) -> append(Kept, Rest, Codes) ; Codes = [] ),
    string_codes(Line, Codes).

%! interpolate_string(+Template, -Text, +Bindings, +Options)
%  Text has for each `{Name}` or `{Name,Default}` the value of `Name = Value` in Bindings. With the
%  option goals(true), `{@Goal}` stands for what Goal writes.
interpolate_string(Qualified, Text, Bindings, Options) :-
    strip_module(Qualified, Module, Template),
    option(goals(CallsGoals), Options, false),
    string_codes(Template, Codes),
    with_output_to(string(Text), interpolate(Codes, Module-CallsGoals, Bindings)).

interpolate([], _, _).
interpolate([Code|Codes], Scope, Bindings) :-
    (   Code =:= 0'{,
        once(append(Inside, [0'}|Rest], Codes)),
        write_field(Inside, Scope, Bindings)
    ->  true
    ;   put_code(Code),
        Rest = Codes
    ),
    interpolate(Rest, Scope, Bindings).

write_field([0'@|Codes], Module-true, Bindings) :-
    string_codes(Source, Codes),
    term_string(Goal, Source, [variable_names(Names)]),
    maplist(look_up(Bindings), Names),
    ignore(Module:Goal).
write_field(Inside, _, Bindings) :-
    ( append(Codes, [0',|Default], Inside) -> true ; Codes = Inside ),
    Codes = [First|_],
    code_type(First, prolog_var_start),
    forall(member(Code, Codes), code_type(Code, csym)),
    atom_codes(Name, Codes),
    (   memberchk(Name = Value, Bindings)
    ->  write(Value)
    ;   nonvar(Default)
    ->  format('~s', [Default])
    ;   existence_error(template_var, Name)
    ).

look_up(Bindings, Binding) :-
    ignore(memberchk(Binding, Bindings)).

%! string(+Content, +Variables, +Names, -Result)
%  The quasi quotation {|string(Variables...)||Text|}: a string, with the value of each variable for its {Name}.
%  If Text starts with a newline, its lines lose their indentation and any `|` that starts them all.
string(Content, Variables, Names, Result) :-
    must_be(list(var), Variables),
    without_margin(Content, Text),
    string_codes(Text, Codes),
    (   Variables == []
    ->  Result = Text
    ;   pieces(Codes, Variables, Names, Pieces),
        Result = '$dot'('$template', Pieces)
    ).

without_margin(Content, Text) :-
    (   split_string(Content, '\n', '', [First|Lines]),
        Lines \== [],
        split_string(First, '', '\r', [Rest]),
        string_length(Rest, 0)
    ->  join_lines(Lines, Indented),
        dedent_lines(Indented, Dedented, []),
        split_string(Dedented, '\n', '', Shorter),
        (   maplist(after_bar, Shorter, Inner)
        ->  join_lines(Inner, Unbarred),
            dedent_lines(Unbarred, Text, [])
        ;   Text = Dedented
        )
    ;   Text = Content
    ).

after_bar(Line, Rest) :-
    (   string_length(Line, 0)
    ->  Rest = Line
    ;   string_concat('|', Rest, Line)
    ).

pieces(Codes, Variables, Names, [Literal|Pieces]) :-
    (   append(Before, [0'{|Opened], Codes),
        placeholder(Opened, Spelling, After),
        Spelling = [_|_]
    ->  string_codes(Literal, Before),
        atom_codes(Name, Spelling),
        (   memberchk(Name = Variable, Names),
            member(Given, Variables),
            Given == Variable
        ->  Pieces = [Variable|More],
            pieces(After, Variables, Names, More)
        ;   existence_error(template_var, Name)
        )
    ;   string_codes(Literal, Codes),
        Pieces = []
    ).

placeholder([Code|Codes], Spelling, After) :-
    (   Code == 0'}
    ->  Spelling = [],
        After = Codes
    ;   code_type(Code, csym),
        Spelling = [Code|More],
        placeholder(Codes, More, After)
    ).
