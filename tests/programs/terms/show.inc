% Prints each answer of a goal, or its error, with variables numbered.
show(Goal) :-
    catch(findall(Goal, Goal, Answers), error(Error, _), Answers = raised(Goal, Error)),
    (   Answers == []
    ->  Shown = failed(Goal)
    ;   Shown = Answers
    ),
    \+ \+ ( numbervars(Shown, 0, _), writeq(Shown), nl ).
