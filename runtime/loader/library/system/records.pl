% Flags, the recorded database, and references to records and clauses.

:- module(records, [
    flag/3, recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3,
    erase/1, instance/2, current_key/1, clause/3, nth_clause/3, clause_property/2
]).

:- meta_predicate
    clause(:, ?, ?),
    nth_clause(:, ?, ?).

% record(Name, Arity, Number, Term): only the name and arity of a key count.
:- dynamic(record/4).

%! flag(+Key, -Old, +New)
%  Old is the value of the flag Key, which becomes the atom New or the value of the expression New.
flag(Key, Old, New) :-
    (   '$shares_flags'
    ->  '$seldom',
        shared_flag(Key, Old, New)
    ;   get_flag(Key, Old),
        flag_value(New, Value),
        set_flag(Key, Value)
    ).

flag_value(New, Value) :-
    (   atom(New)
    ->  Value = New
    ;   Value is New
    ).

% It starts again if another thread has changed the flag meanwhile.
shared_flag(Key, Old, New) :-
    get_flag(Key, Seen),
    \+ Old \= Seen,
    (   Old = Seen,
        flag_value(New, Value),
        '$swap_flag'(Key, Seen, Value)
    ->  true
    ;   shared_flag(Key, Old, New)
    ).

%! recorda(+Key, +Term)
%  Records a copy of Term before the others under Key.
recorda(Key, Term) :-
    recorda(Key, Term, _).

%! recorda(+Key, +Term, -Reference)
%  As recorda/2, giving a reference to the record.
recorda(Key, Term, Reference) :-
    new_record(Key, Reference, recorda/3, Name, Arity, Number),
    asserta(record(Name, Arity, Number, Term)).

%! recordz(+Key, +Term)
%  Records a copy of Term after the others under Key.
recordz(Key, Term) :-
    recordz(Key, Term, _).

%! recordz(+Key, +Term, -Reference)
%  As recordz/2, giving a reference to the record.
recordz(Key, Term, Reference) :-
    new_record(Key, Reference, recordz/3, Name, Arity, Number),
    assertz(record(Name, Arity, Number, Term)).

new_record(Key, Reference, Caller, Name, Arity, Number) :-
    (   var(Key)
    ->  throw(error(instantiation_error, Caller))
    ;   nonvar(Reference)
    ->  throw(error(uninstantiation_error(Reference), Caller))
    ;   functor(Key, Name, Arity),
        flag('$record', Number, Number + 1),
        Reference = '$record'(Number)
    ).

%! recorded(?Key, ?Term)
%  Term is recorded under Key.
recorded(Key, Term) :-
    recorded(Key, Term, _).

%! recorded(?Key, ?Term, ?Reference)
%  Term is recorded under Key, in the record that Reference names.
recorded(Key, Term, '$record'(Number)) :-
    (   var(Key)
    ->  record(Name, Arity, Number, Term),
        functor(Key, Name, Arity)
    ;   functor(Key, Name, Arity),
        record(Name, Arity, Number, Term)
    ).

%! erase(+Reference)
%  Removes a record or a clause.
erase(Reference) :-
    nonvar(Reference),
    Reference = '$clause'(_, _, _, _),
    !,
    '$erase_clause'(Reference).
erase(Reference) :-
    record_number(Reference, erase/1, Number),
    (   retract(record(_, _, Number, _))
    ->  true
    ;   throw(error(existence_error(db_reference, Reference), erase/1))
    ).

%! instance(+Reference, -Term)
%  Term is a copy of the term in a record, or of a clause.
instance(Reference, Term) :-
    nonvar(Reference),
    Reference = '$clause'(_, _, _, _),
    !,
    '$referenced_clause'(Reference, Head, Body),
    Term = (Head :- Body).
instance(Reference, Term) :-
    record_number(Reference, instance/2, Number),
    record(_, _, Number, Found),
    !,
    Term = Found.

record_number(Reference, Caller, Number) :-
    (   var(Reference)
    ->  throw(error(instantiation_error, Caller))
    ;   Reference = '$record'(Number),
        integer(Number)
    ->  true
    ;   throw(error(type_error(db_reference, Reference), Caller))
    ).

%! current_key(?Key)
%  Something is recorded under Key.
current_key(Key) :-
    findall(Name/Arity, record(Name, Arity, _, _), Found),
    sort(Found, Keys),
    member(Name/Arity, Keys),
    functor(Key, Name, Arity).

%! clause(?Head, ?Body, ?Reference)
%  As clause/2, with a reference to the clause; that of a static clause names nothing.
clause(Head, Body, Reference) :-
    (   nonvar(Reference)
    ->  '$referenced_clause'(Reference, Head, Body)
    ;   '$clause_references'(Head, References)
    ->  member(Reference, References),
        '$referenced_clause'(Reference, Head, Body)
    ;   call_nth(clause(Head, Body), Number),
        Reference = '$static_clause'(Number)
    ).

%! nth_clause(?Head, ?Position, ?Reference)
%  Reference names the clause at Position, from 1, of the predicate of Head.
nth_clause(Qualified, Position, Reference) :-
    strip_module(Qualified, Module, Head),
    (   nonvar(Reference),
        Reference = '$clause'(Home:Name, Arity, _, _)
    ->  functor(Head, Name, Arity)
    ;   must_be(callable, Head),
        functor(Head, Name, Arity),
        Home = Module
    ),
    functor(General, Name, Arity),
    findall(Found, clause(Home:General, _, Found), References),
    ( ground(Reference) -> once(nth1(Position, References, Reference)) ; nth1(Position, References, Reference) ).

%! clause_property(+Reference, ?Property)
%  A dynamic clause has predicate(Indicator) and module(Module), and may be a `fact` or `erased`. Its place is not kept.
clause_property(Reference, Property) :-
    must_be(nonvar, Reference),
    ( Reference = '$clause'(Module:Name, Arity, _, _) -> true ; domain_error(dynamic_clause_reference, Reference) ),
    (   '$referenced_clause'(Reference, _:_, Body)
    ->  ( Body == true -> Flags = [fact] ; Flags = [] )
    ;   Flags = [erased]
    ),
    Properties = [predicate(Module:Name/Arity), module(Module)|Flags],
    (   var(Property)
    ->  member(Property, Properties)
    ;   memberchk(Property, [predicate(_), module(_), fact, erased])
    ->  memberchk(Property, Properties)
    ;   domain_error(clause_property, Property)
    ).
