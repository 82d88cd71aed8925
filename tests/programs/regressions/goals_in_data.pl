% Reference: swipl
% Conjunctions that stand in data mean what call/1 makes of them.

:- expects_dialect(swi).

rule(sum, X, (A is 1 + 2, B is A * 2, X is A + B)).
rule(several, X-Y, (digit(X), digit(Y), X < Y)).
rule(cut, X, (digit(X), !, true)).
rule(cut_in_branch, X, (digit(X), ( X > 1 -> ! ; fail ))).
rule(late_cut, X, (Goal = !, digit(X), Goal)).
rule(nested, X, ((digit(X), X > 1), X < 3)).
rule(not_callable, X, (X = 1, write(too_early), 3)).
rule(failing, _, (digit(X), X > 5)).

digit(1).
digit(2).
digit(3).

holds(Goal) :- call(Goal).

answers(Name, Answers) :-
    rule(Name, X, Goal),
    catch(findall(X, holds(Goal), Answers), error(type_error(Type, _), _), Answers = Type).

main :- forall(answers(Name, Answers), ( print(Name-Answers), nl )).
