% bagof/3 and setof/3 on goals that the compiler sees: nested, with witnesses and shared results.
% Reference: swipl

:- expects_dialect(swi).

age(ann, 11, red). age(bob, 7, blue). age(cy, 11, blue). age(di, 7, red). age(ed, 11, red).
pair(1, 1).

by_age(Age, Names) :- setof(Name, Team^age(Name, Age, Team), Names).
nested(All) :- setof(Age-Teams, setof(Team-Names, setof(Name, age(Name, Age, Team), Names), Teams), All).
hidden(Template, Term, Bag) :- bagof(Template, ( Term = f(Name, Age), age(Name, Age, red) ), Bag).
groups(X, Ys) :- setof(Y, pair(X, Y), Ys).

main :-
    forall(by_age(Age, Names), writeln(Age-Names)),
    by_age(7, Young), writeln(Young),
    nested(All), writeln(All),
    forall(bagof(Name, age(Name, _, red), Bag), writeln(Bag)),
    forall(hidden(N, f(N, _), Bag), writeln(Bag)),
    (   setof(Y, pair(_, Y), none) -> writeln(yes) ; writeln(no) ),
    (   groups(C, C) -> writeln(C) ; writeln(no) ).
