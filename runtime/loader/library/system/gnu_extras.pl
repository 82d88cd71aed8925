% Lesser predicates of GNU Prolog.

:- module(gnu_extras,
          [ for/3, stop/0, set_bip_name/2, current_bip_name/2, write_pl_state_file/1,
            read_pl_state_file/1, add_linedit_completion/1, find_linedit_completion/2
          ]).

:- dynamic(bip_name/2).
:- dynamic(completion/1).

%! for(?Counter, +Low, +High)
%  The same as between(Low, High, Counter).
for(Counter, Low, High) :-
    between(Low, High, Counter).

%! stop
%  The same as abort/0.
stop :-
    abort.

%! set_bip_name(+Name, +Arity)
%  Notes a predicate indicator for current_bip_name/2. Errors go on naming the built-in that raised them.
set_bip_name(Name, Arity) :-
    must_be(atom, Name),
    must_be(integer, Arity),
    retractall(bip_name(_, _)),
    assertz(bip_name(Name, Arity)).

%! current_bip_name(?Name, ?Arity)
%  Name and Arity were last given to set_bip_name/2.
current_bip_name(Name, Arity) :-
    bip_name(Name, Arity).

%! write_pl_state_file(+File)
%  Saves what decides how terms are read: operators, character conversions and flags.
write_pl_state_file(File) :-
    findall(Setting, setting(Setting), Settings),
    setup_call_cleanup(open(File, write, Stream),
                       ( write_canonical(Stream, Settings), write(Stream, '.\n') ),
                       close(Stream)).

setting(op(Priority, Type, Name)) :-
    current_op(Priority, Type, Name),
    Name \== (',').
setting(conversion(From, To)) :-
    current_char_conversion(From, To),
    From \== To.
setting(flag(Flag, Value)) :-
    member(Flag, [char_conversion, double_quotes, back_quotes, singleton_warning]),
    current_prolog_flag(Flag, Value).

%! read_pl_state_file(+File)
%  Goes back to the state that write_pl_state_file/1 saved.
read_pl_state_file(File) :-
    setup_call_cleanup(open(File, read, Stream), read(Stream, Settings), close(Stream)),
    must_be(list, Settings),
    findall(Setting, setting(Setting), Present),
    maplist(clear, Present),
    maplist(restore, Settings).

clear(op(_, Type, Name)) :- op(0, Type, [Name]).
clear(conversion(From, _)) :- char_conversion(From, From).
clear(flag(_, _)).

restore(op(Priority, Type, Name)) :- op(Priority, Type, [Name]).
restore(conversion(From, To)) :- char_conversion(From, To).
restore(flag(Flag, Value)) :- set_prolog_flag(Flag, Value).

%! add_linedit_completion(+Word)
%  Keeps a word for find_linedit_completion/2; fails unless it is letters, digits and underscores.
add_linedit_completion(Word) :-
    is_word(Word),
    (   completion(Word)
    ->  true
    ;   assertz(completion(Word))
    ).

%! find_linedit_completion(+Prefix, ?Word)
%  Word is an existing atom of letters, digits and underscores that starts with Prefix.
find_linedit_completion(Prefix, Word) :-
    findall(Atom, ( current_atom(Atom), atom_prefix(Atom, Prefix), is_word(Atom) ), Words),
    sort(Words, Sorted),
    member(Word, Sorted).

is_word(Atom) :-
    atom_codes(Atom, Codes),
    forall(member(Code, Codes), code_type(Code, csym)).
