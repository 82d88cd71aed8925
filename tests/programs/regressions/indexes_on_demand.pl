% Reference: swipl
% Facts are found by several arguments, by keys within arguments and by strings. Each look-up
% is repeated until it has earned an index, and must give what a plain scan gives, in order.

:- expects_dialect(swi).

:- dynamic fact/3.

term_expansion(rows, Rows) :- findall(row(A, B, C), sample(A, B, C), Rows).

sample(A, B, C) :-
    between(1, 300, N),
    A is N mod 7,
    Inner is N mod 11,
    Kind is N mod 5,
    shape(Kind, Inner, B),
    C is N mod 13.

shape(0, N, at(N, left)).
shape(1, N, at(in(N), right)).
shape(2, N, [N, x]).
shape(3, N, String) :- number_string(N, String).
shape(4, N, Float) :- Float is N / 4.0.

rows.

question(A, B, _) :- between(0, 6, A), between(0, 4, Kind), shape(Kind, 3, B).
question(A, _, C) :- between(0, 6, A), between(0, 12, C).
question(_, at(N, _), _) :- between(0, 11, N).
question(_, at(in(N), _), C) :- between(0, 11, N), between(0, 2, C).
question(_, at(_, Side), 4) :- member(Side, [left, right, neither]).
question(_, [N|_], _) :- between(0, 11, N).
question(X, _, X).
question(X, at(X, _), _).

scanned(Rows, A, B, C, Found) :- findall(A-B-C, member(A-B-C, Rows), Found).

agrees(Table) :-
    findall(A-B-C, found(Table, A, B, C), Rows),
    aggregate_all(sum(Count),
                  ( between(1, 6, _),
                    question(A, B, C),
                    findall(A-B-C, found(Table, A, B, C), Found),
                    scanned(Rows, A, B, C, Expected),
                    (   Found =@= Expected -> true ; print(wrong(A, B, C)), nl ),
                    length(Found, Count)
                  ),
                  Total),
    print(Table-Total), nl.

found(static, A, B, C) :- row(A, B, C).
found(dynamic, A, B, C) :- fact(A, B, C).
found(clauses, A, B, C) :- clause(fact(A, B, C), true).

% A loop sees the facts as they were when it began, whatever index it uses.
changed_while_read :-
    findall(C, ( fact(1, at(N, left), C), assertz(fact(1, at(N, left), C)),
                 ignore(retract(fact(1, at(_, left), 12))) ), Cs),
    print(Cs), nl.

all_agree :- agrees(dynamic), agrees(clauses).

main :-
    agrees(static),
    forall(sample(A, B, C), assertz(fact(A, B, C))),
    all_agree,
    changed_while_read,
    asserta(fact(3, at(_, left), 4)),
    assertz(fact(_, at(in(_), _), 1)),
    assertz(fact(2, _, _)),
    all_agree,
    forall(between(0, 5, N), retractall(fact(_, [N|_], _))),
    all_agree,
    assertz((fact(5, at(3, left), C) :- member(C, [4, 5]))),
    all_agree.
