% Names from older versions of SWI-Prolog and Quintus Prolog.

:- module(backcomp,
          [ concat/3, string_to_list/2, substring/4, sublist/3, flush/0, displayq/1, convert_time/2,
            write_ln/1, proper_list/1, merge/3, merge_set/3, hash_term/2, free_variables/2
          ]).

:- meta_predicate sublist(1, +, -).

%! concat(?Left, ?Right, ?Whole)
%  The old name of atom_concat/3.
concat(Left, Right, Whole) :-
    atom_concat(Left, Right, Whole).

%! string_to_list(?String, ?Codes)
%  The old name of string_codes/2.
string_to_list(String, Codes) :-
    string_codes(String, Codes).

%! substring(+String, +Start, +Length, -Part)
%  Part is the Length characters from Start, which counts from 1.
substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%! sublist(:Goal, +List, -Included)
%  The old name of include/3.
sublist(Goal, List, Included) :-
    include(Goal, List, Included).

%! flush
%  The old name of flush_output/0.
flush :-
    flush_output.

%! displayq(+Term)
%  Writes Term with quotes and without operators.
displayq(Term) :-
    write_term(Term, [quoted(true), ignore_ops(true)]).

%! convert_time(+Stamp, -String)
%  String is the local date and time of Stamp, in words.
convert_time(Stamp, String) :-
    format_time(string(String), '%+', Stamp).

%! write_ln(@Term)
%  An old name for writeln/1.
write_ln(Term) :-
    writeln(Term).

%! proper_list(@Term)
%  An old name for is_list/1.
proper_list(Term) :-
    is_list(Term).

%! merge(+Xs, +Ys, -Merged)
%  Merged has all the elements of two sorted lists, in order.
merge(Xs, Ys, Merged) :-
    append(Xs, Ys, Both),
    msort(Both, Merged).

%! merge_set(+Xs, +Ys, -Union)
%  An old name for ord_union/3.
merge_set(Xs, Ys, Union) :-
    ord_union(Xs, Ys, Union).

%! hash_term(@Term, -Hash)
%  An old name for term_hash/2.
hash_term(Term, Hash) :-
    term_hash(Term, Hash).

%! free_variables(@Term, -Variables)
%  An old name for term_variables/2.
free_variables(Term, Variables) :-
    term_variables(Term, Variables).
