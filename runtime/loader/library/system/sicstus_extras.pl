% Built-ins of SICStus Prolog: the blackboard, mutable terms and terminal I/O.

:- module(sicstus_extras,
          [ if/3, bb_put/2, bb_get/2, bb_delete/2, bb_update/3,
            create_mutable/2, get_mutable/2, update_mutable/2, is_mutable/1,
            prolog_flag/3, unknown/2, at_end_of_line/0, at_end_of_line/1,
            ttynl/0, ttyput/1, ttytab/1, ttyget/1, ttyget0/1, ttyskip/1
          ]).

:- meta_predicate if(0, 0, 0).

:- dynamic(blackboard/2).

%! if(:Condition, :Then, :Else)
%  Calls Then for each answer of Condition, or Else if it has none.
if(Condition, Then, Else) :-
    (   call(Condition)
    *-> call(Then)
    ;   call(Else)
    ).

%! bb_put(+Key, @Term)
%  Keeps a copy of Term under Key, across backtracking.
bb_put(Key, Term) :-
    must_be(ground, Key),
    retractall(blackboard(Key, _)),
    assertz(blackboard(Key, Term)).

%! bb_get(+Key, ?Term)
%  Term is kept under Key; fails if nothing is.
bb_get(Key, Term) :-
    must_be(ground, Key),
    once(blackboard(Key, Term)).

%! bb_delete(+Key, ?Term)
%  Like bb_get/2, and forgets the term.
bb_delete(Key, Term) :-
    bb_get(Key, Term),
    retractall(blackboard(Key, _)).

%! bb_update(+Key, ?Old, @New)
%  Replaces Old with New under Key.
bb_update(Key, Old, New) :-
    bb_get(Key, Old),
    bb_put(Key, New).

%! create_mutable(+Value, -Mutable)
%  Mutable is a new mutable term that holds Value.
create_mutable(Value, Mutable) :-
    functor(New, '$mutable', 2),
    update_mutable(Value, New),
    Mutable = New.

%! get_mutable(?Value, +Mutable)
%  Mutable holds Value now.
get_mutable(Value, Mutable) :-
    must_be_mutable(Mutable),
    arg(1, Mutable, Value).

%! update_mutable(+Value, +Mutable)
%  Mutable holds Value, until backtracking.
update_mutable(Value, Mutable) :-
    must_be(nonvar, Value),
    must_be_mutable(Mutable),
    setarg(1, Mutable, Value).

%! is_mutable(@Term)
%  Term is a mutable term.
is_mutable(Term) :-
    nonvar(Term),
    Term = '$mutable'(_, _).

must_be_mutable(Term) :-
    must_be(nonvar, Term),
    (   is_mutable(Term)
    ->  true
    ;   type_error(mutable, Term)
    ).

%! prolog_flag(+Flag, ?Old, +New)
%  Changes a flag from Old to New.
prolog_flag(Flag, Old, New) :-
    current_prolog_flag(Flag, Old),
    set_prolog_flag(Flag, New).

%! unknown(?Old, +New)
%  Changes the `unknown` flag from Old to New.
unknown(Old, New) :-
    prolog_flag(unknown, Old, New).

%! at_end_of_line
%  The current input is at the end of a line, or of the stream.
at_end_of_line :-
    current_input(Stream),
    at_end_of_line(Stream).

%! at_end_of_line(+Stream)
%  Like at_end_of_line/0, for Stream.
at_end_of_line(Stream) :-
    peek_code(Stream, Code),
    memberchk(Code, [0'\n, -1]).

%! ttynl
%  Like nl/0, on standard output.
ttynl :-
    nl(user_output).

%! ttyput(+Code)
%  Like put/1, on standard output.
ttyput(Code) :-
    put(user_output, Code).

%! ttytab(+Count)
%  Like tab/1, on standard output.
ttytab(Count) :-
    tab(user_output, Count).

%! ttyget(?Code)
%  Like get/1, on standard input.
ttyget(Code) :-
    get(user_input, Code).

%! ttyget0(?Code)
%  Like get0/1, on standard input.
ttyget0(Code) :-
    get0(user_input, Code).

%! ttyskip(+Code)
%  Like skip/1, on standard input.
ttyskip(Code) :-
    skip(user_input, Code).
