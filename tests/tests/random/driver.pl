% Runs the queries of a batch. They are dynamic, so that the compiler cannot see their modes.
:- dynamic(query/2).
:- dynamic(answers/1).

main :- query(Name, Goal), write('?- '), write(Name), nl, run(Goal), fail.
main :- write('?- end'), nl.

run(Goal) :-
    retractall(answers(_)),
    catch(( call(Goal), show(Goal), nl, is_enough -> write(more) ; write(no) ), Ball, report(Ball)),
    nl.

is_enough :- assertz(answers(one)), findall(x, answers(_), [_, _, _, _, _, _, _, _, _, _, _, _|_]).

report(error(Formal, _)) :- !, show(error(Formal)).
report(Ball) :- show(Ball).

show(Term) :- \+ \+ ( plain_copy(Term, Copy), numbervars(Copy, 0, _), writeq(Copy), write(' ') ).
