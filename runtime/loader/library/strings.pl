% Text of several lines.

:- module(strings, [string_lines/2, indent_lines/3, dedent_lines/3, string/4]).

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
    split_string(Text, '\n', '', Lines),
    maplist(indent_line(Prefix), Lines, Longer),
    join_lines(Longer, Indented).

indent_line(Prefix, Line, Indented) :-
    (   indentation(Line, _)
    ->  string_concat(Prefix, Line, Indented)
    ;   Indented = Line
    ).

%! dedent_lines(+Text, -Dedented, +Options)
%  Dedented is Text without the indentation that all its lines share; Options is ignored.
dedent_lines(Text, Dedented, _) :-
    split_string(Text, '\n', '', Lines),
    convlist(indentation, Lines, Widths),
    (   min_list(Widths, Shared)
    ->  true
    ;   Shared = 0
    ),
    maplist(dedent_line(Shared), Lines, Shorter),
    join_lines(Shorter, Dedented).

dedent_line(Width, Line, Dedented) :-
    (   indentation(Line, _)
    ->  sub_string(Line, Width, _, 0, Dedented)
    ;   Dedented = ''
    ).

% Fails on a blank line.
indentation(Line, Width) :-
    string_codes(Line, Codes),
    nth0(Width, Codes, Code),
    \+ code_type(Code, white),
    !.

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
