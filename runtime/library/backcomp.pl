% Names from earlier versions of SWI-Prolog that programs still use.

:- module(backcomp,
          [ write_ln/1, flush/0, concat/3, string_to_list/2, substring/4, proper_list/1,
            merge/3, merge_set/3, sublist/3, hash_term/2, free_variables/2
          ]).

:- meta_predicate sublist(1, +, -).

%! write_ln(@Term)
%  An old name for writeln/1.
write_ln(Term) :-
    writeln(Term).

%! flush
%  An old name for flush_output/0.
flush :-
    flush_output.

%! concat(?Front, ?Back, ?Atom)
%  An old name for atom_concat/3.
concat(Front, Back, Atom) :-
    atom_concat(Front, Back, Atom).

%! string_to_list(?String, ?Codes)
%  An old name for string_codes/2.
string_to_list(String, Codes) :-
    string_codes(String, Codes).

%! substring(+Text, +Start, +Length, -Part)
%  Part has Length characters of Text from position Start, counting from 1.
substring(Text, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(Text, Before, Length, _, Part).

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

%! sublist(:Test, +List, -Included)
%  An old name for include/3.
sublist(Test, List, Included) :-
    include(Test, List, Included).

%! hash_term(@Term, -Hash)
%  An old name for term_hash/2.
hash_term(Term, Hash) :-
    term_hash(Term, Hash).

%! free_variables(@Term, -Variables)
%  An old name for term_variables/2.
free_variables(Term, Variables) :-
    term_variables(Term, Variables).
