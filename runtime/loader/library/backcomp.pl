% Names from older versions of SWI-Prolog and Quintus Prolog.

:- module(backcomp,
          [ concat/3, string_to_list/2, substring/4, sublist/3, flush/0, displayq/1, convert_time/2,
            write_ln/1, proper_list/1, merge/3, merge_set/3, hash_term/2, free_variables/2,
            displayq/2, convert_time/8, current_module/2, export_list/2, feature/2, set_feature/2,
            read_variables/2, read_variables/3, read_pending_input/3, setup_and_call_cleanup/3
          ]).

:- meta_predicate
    sublist(1, +, -),
    setup_and_call_cleanup(0, 0, 0).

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

%! displayq(+Stream, +Term)
%  Like displayq/1, to Stream.
displayq(Stream, Term) :-
    write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%! convert_time(+Stamp, -Year, -Month, -Day, -Hour, -Minute, -Second, -Milliseconds)
%  These are the local date and time of Stamp.
convert_time(Stamp, Year, Month, Day, Hour, Minute, Second, Milliseconds) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Exact, _, _, _), local),
    Second is truncate(Exact),
    Milliseconds is truncate((Exact - Second) * 1000).

%! current_module(?Module, ?File)
%  Module was loaded from File.
current_module(Module, File) :-
    module_property(Module, file(File)).

%! export_list(+Module, -Exports)
%  Module exports these predicates.
export_list(Module, Exports) :-
    module_property(Module, exports(Exports)).

%! feature(?Flag, ?Value)
%  The old name of current_prolog_flag/2.
feature(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%! set_feature(+Flag, +Value)
%  The old name of set_prolog_flag/2.
set_feature(Flag, Value) :-
    set_prolog_flag(Flag, Value).

%! read_variables(-Term, -Bindings)
%  Reads a term, with the `Name = Variable` pairs of its variables.
read_variables(Term, Bindings) :-
    read_term(Term, [variable_names(Bindings)]).

%! read_variables(+Stream, -Term, -Bindings)
%  Like read_variables/2, from Stream.
read_variables(Stream, Term, Bindings) :-
    read_term(Stream, Term, [variable_names(Bindings)]).

%! read_pending_input(+Stream, -Codes, ?Tail)
%  The old name of read_pending_codes/3.
read_pending_input(Stream, Codes, Tail) :-
    read_pending_codes(Stream, Codes, Tail).

%! setup_and_call_cleanup(:Setup, :Goal, :Cleanup)
%  The old name of setup_call_cleanup/3.
setup_and_call_cleanup(Setup, Goal, Cleanup) :-
    setup_call_cleanup(Setup, Goal, Cleanup).
