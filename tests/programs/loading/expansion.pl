% Reference: swipl
% Hooks, conditional compilation and the order of directives.
:- expects_dialect(swi).
:- dynamic at/1, setting/2.

setting(level, 2).
:- assertz(setting(name, demo)).

define_operators :- forall(member(Name, [over, under]), op(700, xfx, Name)).
:- define_operators.
stack(a over b).

term_expansion(both(A, B), [edge(A, B), edge(B, A)]).
term_expansion(level, level(L)) :- setting(level, L).
term_expansion(noted(X), []) :- assertz(note(X)).
term_expansion(word(W), (word --> [W])).
term_expansion(late(X), (:- assertz(note(X)))).

goal_expansion(square(X, Y), Y is X * X).
goal_expansion(fourth(X, Z), (square(X, Y), square(Y, Z))).

both(a, b).
level.
noted(1).
word(hello).
late(2).

powers(L) :- findall(Z, (member(X, [1, 2]), \+ square(X, 0), fourth(X, Z)), L).

:- if(setting(level, 1)).
branch(one).
:- elif(setting(name, demo)).
:- if(current_predicate(nothing/0)).
branch(inner).
:- else.
branch(two).
:- endif.
:- else.
branch(three).
:- endif.

at(cellar).
:- retractall(at(_)).
at(meadow).

:- retractall(undeclared(_)).
undeclared(1).

:- set_prolog_flag(double_quotes, codes).
text("a").

main :-
    forall(member(Goal, [stack(_), edge(_, _), level(_), note(_), word(_, []), powers(_), branch(_),
                         at(_), text(_), (assertz(undeclared(2)), undeclared(_)),
                         expand_term(both(1, 2), _), expand_goal(square(2, 4), _)]),
           ( findall(Goal, Goal, Answers), print(Answers), nl )).
