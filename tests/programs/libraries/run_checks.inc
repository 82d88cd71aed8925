% Prints the goal of each check/1 fact as every answer leaves it, or that it fails or raises.
% For `Shown^Goal`, only Shown is printed: the rest may differ between systems.

main :-
    forall(check(Check), run_check(Check)).

run_check(Check) :-
    (   Check = Shown^Goal
    ->  true
    ;   Shown = Check,
        Goal = Check
    ),
    catch(findall(Shown, Goal, Answers), error(Formal, _), Answers = [raises(Formal)]),
    (   Answers == []
    ->  show_answer(fails(Shown))
    ;   forall(member(Answer, Answers), show_answer(Answer))
    ).

show_answer(Answer) :-
    \+ \+ ( numbervars(Answer, 0, _), writeq(Answer), nl ).
