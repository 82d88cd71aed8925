% The classes of characters, under their Quintus Prolog names.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
            is_graph/1, is_lower/1, is_upper/1, is_period/1, is_print/1, is_punct/1, is_quote/1,
            is_space/1, is_white/1, is_newline/1, is_endline/1, is_endfile/1, is_digit/3,
            is_paren/2, to_lower/2, to_upper/2, upper_lower/2
          ]).

%! is_alnum(?Code)
%  Code is a letter or a digit.
is_alnum(Code) :-
    code_type(Code, alnum).

%! is_alpha(?Code)
%  Code is a letter, a digit or an underscore.
is_alpha(Code) :-
    code_type(Code, alpha).

%! is_ascii(?Code)
%  Code is in ASCII.
is_ascii(Code) :-
    code_type(Code, ascii).

%! is_cntrl(?Code)
%  Code is a control character.
is_cntrl(Code) :-
    code_type(Code, cntrl).

%! is_csym(?Code)
%  Code is a letter, a digit or an underscore.
is_csym(Code) :-
    code_type(Code, csym).

%! is_csymf(?Code)
%  Code is a letter or an underscore.
is_csymf(Code) :-
    code_type(Code, csymf).

%! is_digit(?Code)
%  Code is a decimal digit.
is_digit(Code) :-
    code_type(Code, digit).

%! is_graph(?Code)
%  Code is a visible character.
is_graph(Code) :-
    code_type(Code, graph).

%! is_lower(?Code)
%  Code is a lower-case letter.
is_lower(Code) :-
    code_type(Code, lower).

%! is_upper(?Code)
%  Code is an upper-case letter.
is_upper(Code) :-
    code_type(Code, upper).

%! is_period(?Code)
%  Code is a full stop, a question mark or an exclamation mark.
is_period(Code) :-
    code_type(Code, period).

%! is_print(?Code)
%  Code is a visible character or a space.
is_print(Code) :-
    code_type(Code, print).

%! is_punct(?Code)
%  Code is a punctuation mark.
is_punct(Code) :-
    code_type(Code, punct).

%! is_quote(?Code)
%  Code is a quotation mark.
is_quote(Code) :-
    code_type(Code, quote).

%! is_space(?Code)
%  Code is a layout character.
is_space(Code) :-
    code_type(Code, space).

%! is_white(?Code)
%  Code is a space or a tab.
is_white(Code) :-
    code_type(Code, white).

%! is_newline(?Code)
%  Code is a newline.
is_newline(Code) :-
    code_type(Code, newline).

%! is_endline(?Code)
%  Code ends a line.
is_endline(Code) :-
    code_type(Code, end_of_line).

%! is_endfile(?Code)
%  Code is what get_code/1 gives at the end of a file.
is_endfile(-1).

%! is_digit(+Code, +Base, -Weight)
%  Code is the digit for Weight in Base, which is at most 16.
is_digit(Code, Base, Weight) :-
    code_type(Code, xdigit(Weight)),
    Weight < Base.

%! is_paren(?Open, ?Close)
%  Open and Close are a pair of brackets.
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%! to_lower(+Code, -Lower)
%  Lower is Code in lower case.
to_lower(Code, Lower) :-
    (   code_type(Code, upper(Small))
    ->  Lower = Small
    ;   Lower = Code
    ).

%! to_upper(+Code, -Upper)
%  Upper is Code in upper case.
to_upper(Code, Upper) :-
    (   code_type(Code, lower(Capital))
    ->  Upper = Capital
    ;   Upper = Code
    ).

%! upper_lower(?Upper, ?Lower)
%  Upper and Lower are the two cases of one letter.
upper_lower(Upper, Lower) :-
    (   nonvar(Lower)
    ->  code_type(Lower, lower(Upper))
    ;   code_type(Upper, upper(Lower))
    ).
