% Equations of three variables, with every choice of signs, against plain arithmetic.
% Reference: swipl

:- use_module(library(clpfd)).

domain(-3..3, [-3, -2, -1, 0, 1, 2, 3]).
domain(-4 \/ 0..1 \/ 5, [-4, 0, 1, 5]).

equation(A*X + B*Y + C*Z, Total, [X, Y, Z]) :-
    maplist([Sign]>>member(Sign, [1, -1]), [A, B, C]),
    member(Total, [-7, 0, 2]).

solved(Sum, Total, Variables, Domains) :-
    maplist([Variable, Domain]>>(Variable in Domain), Variables, Domains),
    Sum #= Total,
    label(Variables).

tried(Sum, Total, Variables, Lists) :-
    maplist(member, Variables, Lists),
    Sum =:= Total.

main :-
    findall(Count,
            ( equation(Sum, Total, Variables),
              length(Domains, 3),
              maplist(domain, Domains, Lists),
              findall(Variables, solved(Sum, Total, Variables, Domains), Answers),
              findall(Variables, tried(Sum, Total, Variables, Lists), Answers),
              length(Answers, Count) ),
            Counts),
    length(Counts, Agreeing),
    sum_list(Counts, Solutions),
    format("~d of 192 equations agree, on ~d solutions~n", [Agreeing, Solutions]).
