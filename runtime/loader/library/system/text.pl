% Text predicates that have many answers in some modes. Each sends the modes with one answer
% to a deterministic built-in, which the optimiser can see.

:- module(text,
          [ atom_concat/3, sub_atom/5, string_concat/3, sub_string/5, text_concat/3,
            char_type/2, code_type/2, atom_property/2, normalize_space/2, atom_prefix/2
          ]).

%! atom_concat(?Left, ?Right, ?Whole)
%  Whole is the atom Left followed by Right. Gives every split if both are unbound.
atom_concat(Left, Right, Whole) :-
    (   var(Left),
        var(Right),
        nonvar(Whole)
    ->  '$atom_splits'(Left, Right, Whole)
    ;   '$atom_concat'(Left, Right, Whole)
    ).

%! sub_atom(+Atom, ?Before, ?Length, ?After, ?Part)
%  Part is the Length characters of Atom that have Before before them and After after them.
sub_atom(Atom, Before, Length, After, Part) :-
    (   '$is_placed'(Before, Length, After, Part)
    ->  '$sub_atom'(Atom, Before, Length, After, Part)
    ;   '$sub_atoms'(Atom, Before, Length, After, Part)
    ).

%! atom_prefix(+Atom, +Prefix)
%  Atom starts with Prefix.
atom_prefix(Atom, Prefix) :-
    '$sub_atom'(Atom, 0, _, _, Prefix).

%! string_concat(?Left, ?Right, ?Whole)
%  Like atom_concat/3, for any text, giving strings.
string_concat(Left, Right, Whole) :-
    (   var(Left),
        var(Right),
        nonvar(Whole)
    ->  '$string_splits'(Left, Right, Whole)
    ;   '$string_concat'(Left, Right, Whole)
    ).

%! sub_string(+Text, ?Before, ?Length, ?After, ?Part)
%  Like sub_atom/5, for any text, giving a string.
sub_string(Text, Before, Length, After, Part) :-
    (   '$is_placed'(Before, Length, After, Part)
    ->  '$sub_string'(Text, Before, Length, After, Part)
    ;   '$sub_strings'(Text, Before, Length, After, Part)
    ).

%! text_concat(?Left, ?Right, ?Whole)
%  Like string_concat/3, giving text in the form of the arguments that are known.
text_concat(Left, Right, Whole) :-
    text_form([Left, Right, Whole], Form),
    known_string(Left, LeftString),
    known_string(Right, RightString),
    known_string(Whole, WholeString),
    string_concat(LeftString, RightString, WholeString),
    fill_text(Form, LeftString, Left),
    fill_text(Form, RightString, Right),
    fill_text(Form, WholeString, Whole).

text_form([], atom).
text_form([Text|Texts], Form) :-
    (   string(Text)
    ->  Form = string
    ;   nonvar(Text),
        Text = [First|_]
    ->  (   integer(First)
        ->  Form = codes
        ;   Form = chars
        )
    ;   text_form(Texts, Form)
    ).

known_string(Text, String) :-
    (   var(Text)
    ->  true
    ;   text_to_string(Text, String)
    ).

fill_text(Form, String, Text) :-
    (   var(Text)
    ->  string_in_form(Form, String, Text)
    ;   text_to_string(Text, String)
    ).

string_in_form(string, String, String).
string_in_form(atom, String, Atom) :- atom_string(Atom, String).
string_in_form(codes, String, Codes) :- string_codes(String, Codes).
string_in_form(chars, String, Chars) :- string_chars(String, Chars).

%! normalize_space(+Output, +Text)
%  Writes the words of Text one space apart, to a stream or to atom(A), string(S), codes(C) or chars(C).
normalize_space(Output, Text) :-
    '$normalize_space'(Text, String),
    format(Output, '~w', [String]).

%! char_type(?Char, ?Class)
%  Char is in Class: alpha, alnum, digit(Weight), space, punct, upper(Lower), to_lower(Upper) and so on.
char_type(Char, Class) :-
    (   nonvar(Char),
        nonvar(Class)
    ->  true
    ;   candidate(char, Char, Class)
    ),
    '$char_type'(Char, Class).

%! code_type(?Code, ?Class)
%  Like char_type/2, giving codes.
code_type(Code, Class) :-
    (   nonvar(Code),
        nonvar(Class)
    ->  true
    ;   candidate(code, Code, Class)
    ),
    '$code_type'(Code, Class).

candidate(Form, Member, Class) :-
    (   nonvar(Member)
    ->  class(Class)
    ;   var(Class)
    ->  throw(error(instantiation_error, _))
    ;   Class == end_of_file
    ->  Member = -1
    ;   code_of_class(Class, 0, Code),
        (   Form == code
        ->  Member = Code
        ;   char_code(Member, Code)
        )
    ).

code_of_class(Class, From, Code) :-
    '$next_of_class'(Class, From, Found),
    (   Code = Found
    ;   Next is Found + 1,
        code_of_class(Class, Next, Code)
    ).

class(Class) :-
    member(Class,
           [ alnum, alpha, csym, csymf, prolog_var_start, prolog_atom_start,
             prolog_identifier_continue, prolog_symbol, decimal, decimal(_), ascii, white, cntrl,
             digit, print, graph, lower, upper, punct, space, end_of_file, end_of_line, newline,
             period, quote, lower(_), upper(_), to_lower(_), to_upper(_), paren(_), digit(_),
             xdigit(_)
           ]).

%! atom_property(?Atom, ?Property)
%  Property is length(N), hash(H), prefix_op, infix_op, postfix_op, needs_quotes or needs_scan.
atom_property(Atom, Property) :-
    (   \+ memberchk(Property, [ length(_), hash(_), prefix_op, infix_op, postfix_op,
                                 needs_quotes, needs_scan
                               ])
    ->  throw(error(domain_error(atom_property, Property), atom_property/2))
    ;   current_atom(Atom),
        '$atom_properties'(Atom, Properties),
        member(Property, Properties)
    ).
