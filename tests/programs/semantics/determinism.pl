% det/1 on recursive, late and => predicates, and the last answer of select/3.
% Reference: swipl
:- expects_dialect(swi).

size([], 0).
size([_|Xs], N) :- size(Xs, M), N is M + 1.
:- det(size/2).

:- det((sign_of/2, digits//1)).
sign_of(X, Sign), X > 0 => Sign = positive.
sign_of(0, _) => fail.

digits([]) --> [].
digits([D]) --> [D].

branch(X, Y) :- ( X > 0 -> $, member(Y, [X, X]) ; Y = none ).

try(Goal) :-
    catch(( Goal -> writeln(yes) ; writeln(no) ), error(Formal, _), ( Formal =.. [Name|Parts], report(Name, Parts) )).

report(determinism_error, [_, _, Found, _]) :- !, writeln(Found).
report(Name, _) :- writeln(Name).

main :-
    maplist(try, [size([a, b], _), size(a, _), sign_of(1, _), sign_of(0, _), sign_of(-1, _), phrase(digits(_), [1], _)]),
    maplist(try, [branch(1, _), branch(0, _)]).
