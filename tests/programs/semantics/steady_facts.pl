% Reference: gprolog
% Dynamic facts that pure loops read many times between changes.
:- dynamic(hop/2).
:- dynamic(mark/1).
:- dynamic(open/0).

walks(0, _) :- !.
walks(Steps, From) :- hop(From, To), Fewer is Steps - 1, walks(Fewer, To).

count(Steps, Count) :- findall(From, ( between(0, 9, From), walks(Steps, From) ), All), length(All, Count).
sources(To, Sources) :- findall(From, hop(From, To), Sources).
loops(Loops) :- findall(X, hop(X, X), Loops).
pairs(Pairs) :- findall(X-Y, ( hop(X, Y), hop(Y, X), X @< Y, \+ mark(X), \+ open ), Pairs).

report :-
    count(6, Count), sources(4, Sources), sources(f(_), Others), loops(Loops), pairs(Pairs),
    \+ \+ ( Line = [Count, Sources, Others, Loops, Pairs], numbervars(Line, 0, _), print(Line), nl ).

main :-
    forall(( between(0, 9, X), between(0, 9, Y), (X * 3 + Y) mod 4 =:= 1 ), assertz(hop(X, Y))),
    report, report,
    asserta(hop(4, 4)), asserta(hop(9, 4)), report,
    retract(hop(3, 4)), assertz(mark(1)), report,
    assertz(hop(7, f(a))), report, retract(hop(7, f(a))),
    assertz(hop(8, 1.5)), report, retract(hop(8, 1.5)),
    assertz(( hop(0, Y) :- mark(Y) )), report,
    retractall(hop(_, _)), report,
    assertz(hop(1, 4)), assertz(hop(4, 1)), assertz(open), report.
