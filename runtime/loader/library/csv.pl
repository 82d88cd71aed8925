% Comma-separated values (RFC 4180). A record is a term row(Field, ...).
%
% The options are separator(Code), functor(Name), convert(Bool) to read numbers as numbers,
% strip(Bool) to drop blanks around a field, and match_arity(Bool) to demand rows of one length.

:- module(csv,
          [ csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_stream/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3
          ]).

%! csv_read_file(+File, -Rows)
%  Rows are the records of File.
csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).

%! csv_read_file(+File, -Rows, +Options)
%  Like csv_read_file/2; tabs separate the fields of a `.tsv` file unless Options say otherwise.
csv_read_file(File, Rows, Options) :-
    file_options(File, Options, All),
    phrase_from_file(csv(Rows, All), File, Options).

%! csv_read_file_row(+File, -Row, +Options)
%  Row is each record of File in turn, and the option line(N) its number.
csv_read_file_row(File, Row, Options) :-
    csv_read_file(File, Rows, Options),
    option(line(Line), Options, _),
    nth1(Line, Rows, Row).

%! csv_read_stream(+Stream, -Rows, +Options)
%  Rows are the records that are left in Stream.
csv_read_stream(Stream, Rows, Options) :-
    phrase_from_stream(csv(Rows, Options), Stream).

%! csv_write_file(+File, +Rows)
%  Writes Rows to File.
csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).

%! csv_write_file(+File, +Rows, +Options)
%  Like csv_write_file/2, with a choice of separator.
csv_write_file(File, Rows, Options) :-
    file_options(File, Options, All),
    setup_call_cleanup(open(File, write, Stream),
                       csv_write_stream(Stream, Rows, All),
                       close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options)
%  Writes Rows to Stream.
csv_write_stream(Stream, Rows, Options) :-
    must_be(list, Rows),
    csv(Rows, Options, Codes, []),
    format(Stream, '~s', [Codes]).

file_options(File, Options, All) :-
    (   file_name_extension(_, tsv, File)
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ).

%! csv(?Rows)//
%  Reads or writes records.
csv(Rows) -->
    csv(Rows, []).

%! csv(?Rows, +Options)//
%  Like csv//1, with options.
csv(Rows, Options) -->
    { option(separator(Separator), Options, 0',) },
    (   { ground(Rows) }
    ->  written_rows(Rows, Separator)
    ;   { option(functor(Name), Options, row),
          option(convert(Convert), Options, true),
          option(strip(Strip), Options, false)
        },
        records(Records, style(Separator, Convert, Strip)),
        { check_lengths(Records, Options),
          maplist(row(Name), Records, Rows)
        }
    ).

row(Name, Fields, Row) :-
    Row =.. [Name|Fields].

check_lengths(Records, Options) :-
    (   option(match_arity(true), Options, true),
        Records = [First|_],
        length(First, Length),
        option(arity(Expected), Options, Length),
        ignore(Expected = Length),
        member(Fields, Records),
        length(Fields, Found),
        Found =\= Expected
    ->  domain_error(row_arity(Expected), Found)
    ;   true
    ).

records(Records, Style) -->
    (   eos
    ->  { Records = [] }
    ;   fields(Fields, Style),
        { Records = [Fields|Later] },
        records(Later, Style)
    ).

fields([Value|Values], Style) -->
    field(Value, Style),
    { Style = style(Separator, _, _) },
    (   [Separator]
    ->  fields(Values, Style)
    ;   eol
    ->  { Values = [] }
    ).

field(Value, style(Separator, Convert, Strip)) -->
    (   [0'"]
    ->  quoted(Codes)
    ;   string_without([Separator, 0'\r, 0'\n], Raw),
        { stripped(Strip, Raw, Codes) }
    ),
    { atom_codes(Atom, Codes),
      (   Convert == true,
          atom_number(Atom, Number)
      ->  Value = Number
      ;   Value = Atom
      )
    }.

stripped(false, Codes, Codes).
stripped(true, Raw, Codes) :-
    split_string(Raw, '', ' \t', [String]),
    string_codes(String, Codes).

quoted(Codes) -->
    (   [0'", 0'"]
    ->  { Codes = [0'"|Rest] },
        quoted(Rest)
    ;   [0'"]
    ->  { Codes = [] }
    ;   [Code],
        { Codes = [Code|Rest] },
        quoted(Rest)
    ).

written_rows([], _) -->
    [].
written_rows([Row|Rows], Separator) -->
    { Row =.. [_|Fields] },
    written_fields(Fields, Separator),
    [0'\r, 0'\n],
    written_rows(Rows, Separator).

written_fields([], _) -->
    [].
written_fields([Field|Fields], Separator) -->
    { atom(Field, Codes, []) },
    (   { member(Code, Codes), memberchk(Code, [Separator, 0'", 0'\r, 0'\n]) }
    ->  [0'"],
        escaped(Codes),
        [0'"]
    ;   atom(Field)
    ),
    (   { Fields == [] }
    ->  []
    ;   [Separator],
        written_fields(Fields, Separator)
    ).

escaped([]) -->
    [].
escaped([Code|Codes]) -->
    (   { Code =:= 0'" }
    ->  [Code, Code]
    ;   [Code]
    ),
    escaped(Codes).
