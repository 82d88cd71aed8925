% Prints every answer of a goal, or its error.
show(Goal) :-
    catch(findall(Goal, Goal, Result), error(Formal, _), without_message(Formal, Result)),
    (   Result = [_|_]
    ->  Shown = Result
    ;   Shown = Goal-Result
    ),
    \+ \+ ( numbervars(Shown, 0, _), write_term(Shown, [quoted(true), numbervars(true)]), nl ).

without_message(syntax_error(_), syntax_error) :- !.
without_message(Formal, Formal).
