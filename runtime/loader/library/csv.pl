% Comma-separated values (RFC 4180). A record is a term row(Field, ...).
%
% The options are separator(Code), functor(Name), convert(Bool) to read numbers as numbers,
% strip(Bool) to drop blanks around a field, match_arity(Bool) to demand rows of one length,
% arity(Count), case(preserve, up or down), ignore_quotes(Bool) and skip_header(Start), which skips
% the first lines if they are blank or start with Start.

:- module(csv,
          [ csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3,
            csv_read_stream/3, csv_write_file/2, csv_write_file/3, csv_write_stream/3,
            csv_options/2, csv_read_row/3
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
%  Like csv_write_file/2, with a choice of separator, and the options of open/4.
csv_write_file(File, Rows, Options) :-
    file_options(File, Options, All),
    include(is_open_option, Options, Opening),
    setup_call_cleanup(open(File, write, Stream, Opening),
                       csv_write_stream(Stream, Rows, All),
                       close(Stream)).

is_open_option(Option) :-
    functor(Option, Name, 1),
    memberchk(Name, [encoding, bom, newline, lock, wait, create, buffer]).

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
    ;   { csv_options(csv(Name, Style), Options) },
        ( { option(skip_header(Start), Options) } -> { atom_codes(Start, Lead) }, header(Lead) ; [] ),
        records(Records, Style),
        { check_lengths(Records, Options),
          maplist(row(Name), Records, Rows)
        }
    ).

%! csv_options(-Compiled, +Options)
%  Compiled holds Options, for csv_read_row/3.
csv_options(csv(Name, style(Separator, Convert, Strip, Case, Quotes)), Options) :-
    option(separator(Separator), Options, 0',),
    option(functor(Name), Options, row),
    option(convert(Convert), Options, true),
    option(strip(Strip), Options, false),
    option(case(Case), Options, preserve),
    must_be(oneof([preserve, up, down]), Case),
    ( option(ignore_quotes(true), Options) -> Quotes = false ; Quotes = true ).

%! csv_read_row(+Stream, -Row, +Compiled)
%  Row is the next record of Stream, or `end_of_file`.
csv_read_row(Stream, Row, csv(Name, Style)) :-
    read_line_to_codes(Stream, Line),
    (   Line == end_of_file
    ->  Row = end_of_file
    ;   whole_record(Stream, Line, Style, Fields),
        row(Name, Fields, Row)
    ).

% A quoted field may go on in the next line.
whole_record(Stream, Codes, Style, Fields) :-
    (   phrase(fields(Found, Style), Codes)
    ->  Fields = Found
    ;   read_line_to_codes(Stream, Line),
        Line \== end_of_file
    ->  append(Codes, [0'\n|Line], Longer),
        whole_record(Stream, Longer, Style, Fields)
    ;   syntax_error(unterminated_csv_field)
    ).

header(Lead) -->
    (   \+ eos,
        ( string(Lead) -> string_without([0'\r, 0'\n], _) ; whites ),
        line_end
    ->  header(Lead)
    ;   []
    ).

line_end -->
    ( eol -> [] ; [0'\r] ).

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
    { arg(1, Style, Separator) },
    (   [Separator]
    ->  fields(Values, Style)
    ;   line_end
    ->  { Values = [] }
    ).

field(Value, style(Separator, Convert, Strip, Case, Quotes)) -->
    (   { Quotes == true },
        padding(Strip, Separator),
        [0'"]
    ->  quoted(Codes),
        padding(Strip, Separator)
    ;   string_without([Separator, 0'\r, 0'\n], Raw),
        { stripped(Strip, Raw, Codes) }
    ),
    { atom_codes(Atom, Codes),
      (   Convert == true,
          atom_number(Atom, Number)
      ->  Value = Number
      ;   in_case(Case, Atom, Value)
      )
    }.

padding(Strip, Separator) -->
    (   { Strip == true },
        [Code],
        { Code =\= Separator, memberchk(Code, [0' , 0'\t]) }
    ->  padding(Strip, Separator)
    ;   []
    ).

in_case(preserve, Atom, Atom).
in_case(up, Atom, Upper) :- upcase_atom(Atom, Upper).
in_case(down, Atom, Lower) :- downcase_atom(Atom, Lower).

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
