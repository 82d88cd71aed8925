% Terms with named fields.
%
% `:- record point(x:integer=0, y).` defines default_point/1, is_point/1, make_point/2,3,
% point_data/3, set_point_field/3 and set_point_fields/3,4, the type `point` and, for each field such as x, point_x/2,
% set_x_of_point/3, set_x_of_point/2 (in place) and nb_set_x_of_point/2.

:- module(record, [op(1150, fx, record), record_clauses/2]).

user:term_expansion((:- record(Declarations)), Clauses) :-
    record_clauses(Declarations, Clauses).

%! record_clauses(+Declarations, -Clauses)
%  Clauses are what the directive `:- record Declarations` defines.
record_clauses(Declarations, Clauses) :-
    must_be(compound, Declarations),
    findall(Clause, defines(Declarations, Clause), Clauses).

defines((First, Others), Clause) :-
    !,
    (   defines(First, Clause)
    ;   defines(Others, Clause)
    ).
defines(Declaration, Clause) :-
    Declaration =.. [Name|Written],
    maplist(field, Written, Fields),
    (   record_clause(Name, Fields, Clause)
    ;   field_clause(Name, Fields, Clause)
    ).

field(Written, field(Name, Type, Default)) :-
    must_be(nonvar, Written),
    (   Written = (Typed = Default)
    ->  true
    ;   Typed = Written
    ),
    (   nonvar(Typed),
        Typed = Name:Type
    ->  true
    ;   Name = Typed,
        Type = any
    ),
    must_be(atom, Name).

record_clause(Name, Fields, Fact) :-
    maplist(arg(3), Fields, Defaults),
    Record =.. [Name|Defaults],
    goal([default, Name], [Record], Fact).
record_clause(Name, Fields, (Head :- nonvar(Term), Term = Record, Tests)) :-
    blank(Name, Fields, Values, Record),
    goal([is, Name], [Term], Head),
    foldl(add_type_test, Fields, Values, true, Tests).
record_clause(Name, _, (error:has_type(Name, Term) :- Test)) :-
    goal([is, Name], [Term], Test).
record_clause(Name, _, (Head :- Default, Set)) :-
    goal([make, Name], [Settings, Record, Unused], Head),
    goal([default, Name], [Start], Default),
    goal([set, Name, fields], [Settings, Start, Record, Unused], Set).
record_clause(Name, _, Fact) :-
    goal([set, Name, fields], [[], Record, Record, []], Fact).
record_clause(Name, _, (Head :- ( Set -> Unused = Later ; Next = Old, Unused = [Setting|Later] ), Again)) :-
    goal([set, Name, fields], [[Setting|Settings], Old, New, Unused], Head),
    goal([set, Name, field], [Setting, Old, Next], Set),
    goal([set, Name, fields], [Settings, Next, New, Later], Again).
record_clause(Name, _, (Head :- Default, Set)) :-
    goal([make, Name], [Settings, Record], Head),
    goal([default, Name], [Start], Default),
    goal([set, Name, fields], [Settings, Start, Record], Set).
record_clause(Name, _, (Head :- foldl(Setter, Settings, Old, New))) :-
    goal([set, Name, fields], [Settings, Old, New], Head),
    goal([set, Name, field], [], Setter).
record_clause(Name, Fields, Fact) :-
    each_field(Name, Fields, field(Field, _, _), _, Value, Record),
    goal([Name, data], [Field, Record, Value], Fact).
record_clause(Name, Fields, (Head :- Set)) :-
    member(field(Field, _, _), Fields),
    Setting =.. [Field, Value],
    goal([set, Name, field], [Setting, Old, New], Head),
    goal([set, Field, of, Name], [Value, Old, New], Set).

add_type_test(field(_, Type, _), Value, Tests, ( ( var(Value) -> true ; Test ), Tests )) :-
    Test = is_of_type(Type, Value).

field_clause(Name, Fields, Clause) :-
    each_field(Name, Fields, field(Field, Type, _), Position, Value, Record),
    (   goal([Name, Field], [Record, Value], Clause)
    ;   Record =.. [_|Olds],
        nth1(Position, Olds, _, Others),
        nth1(Position, News, New, Others),
        Changed =.. [Name|News],
        goal([set, Field, of, Name], [New, Record, Changed], Head),
        checked(Type, New, Head, true, Clause)
    ;   member(Verb-Setter, [set-setarg, nb_set-nb_setarg]),
        goal([Verb, Field, of, Name], [New, Term], Head),
        Set =.. [Setter, Position, Term, New],
        checked(Type, New, Head, Set, Clause)
    ).

checked(Type, Value, Head, Body, Clause) :-
    (   Type == any
    ->  Clause = (Head :- Body)
    ;   Clause = (Head :- must_be(Type, Value), Body)
    ).

each_field(Name, Fields, Field, Position, Value, Record) :-
    blank(Name, Fields, Values, Record),
    nth1(Position, Fields, Field),
    nth1(Position, Values, Value).

blank(Name, Fields, Values, Record) :-
    same_length(Fields, Values),
    Record =.. [Name|Values].

goal(Words, Arguments, Goal) :-
    atomic_list_concat(Words, '_', Name),
    Goal =.. [Name|Arguments].
