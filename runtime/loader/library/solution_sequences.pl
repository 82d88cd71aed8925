% Changing the sequence of a goal's answers, as SQL does with rows.

:- module(solution_sequences,
          [ limit/2, offset/2, call_nth/2, distinct/1, distinct/2, reduced/1, reduced/3,
            order_by/2, group_by/4
          ]).

:- meta_predicate
    limit(+, 0),
    offset(+, 0),
    call_nth(0, ?),
    distinct(0),
    distinct(?, 0),
    reduced(0),
    reduced(?, 0, +),
    order_by(+, 0),
    group_by(?, ?, 0, -).

%! limit(+Count, :Goal)
%  Gives the first Count answers of Goal, or all if Count is `infinite`.
limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        numbered(Goal, Number),
        (   Number >= Count
        ->  !
        ;   true
        )
    ).

%! offset(+Count, :Goal)
%  Gives the answers of Goal after the first Count.
offset(Count, Goal) :-
    (   Count >= 0
    ->  numbered(Goal, Number),
        Number > Count
    ;   domain_error(not_less_than_zero, Count)
    ).

%! call_nth(:Goal, ?Number)
%  Goal succeeds, and this is its Number-th answer.
call_nth(Goal, Number) :-
    (   var(Number)
    ->  numbered(Goal, Number)
    ;   must_be(integer, Number),
        Number < 0
    ->  domain_error(not_less_than_one, Number)
    ;   Number > 0,
        numbered(Goal, Number)
    ->  true
    ).

numbered(Goal, Number) :-
    Counter = counter(0),
    call(Goal),
    arg(1, Counter, Before),
    This is Before + 1,
    nb_setarg(1, Counter, This),
    Number = This.

%! distinct(:Goal)
%  Gives each answer of Goal the first time only.
distinct(Goal) :-
    distinct(Goal, Goal).

%! distinct(?Witness, :Goal)
%  Gives an answer of Goal only if its Witness is no variant of an earlier one.
distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Variables, Seen, true).

%! reduced(:Goal)
%  The same as distinct/1.
reduced(Goal) :-
    distinct(Goal, Goal).

%! reduced(?Witness, :Goal, +Options)
%  The same as distinct/2, which drops every repeat whatever Options allow.
reduced(Witness, Goal, _) :-
    distinct(Witness, Goal).

%! order_by(+Orders, :Goal)
%  Gives the answers of Goal sorted by a list of asc(Term) and desc(Term).
order_by(Orders, Goal) :-
    must_be(list, Orders),
    (   Orders == []
    ->  domain_error(non_empty_list, Orders)
    ;   true
    ),
    maplist(key_and_direction, Orders, Keys, Directions),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_rows(Directions, 2, Rows, Sorted),
    member(Row, Sorted).

key_and_direction(Order, Key, Direction) :-
    must_be(nonvar, Order),
    (   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Stable sorts, from the last key to the first.
sort_rows([], _, Rows, Rows).
sort_rows([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_rows(Directions, Next, Rows, ByLaterKeys),
    sort(Column, Direction, ByLaterKeys, Sorted).

%! group_by(?By, ?Template, :Goal, -Bag)
%  Bag holds Template for the answers of Goal, for each value of By.
group_by(By, Template, Goal, Bag) :-
    findall(By-Template, Goal, Pairs),
    bagof(Each, member(By-Each, Pairs), Bag).
