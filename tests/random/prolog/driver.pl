% What every batch starts with. Most is dynamic, so that rustc has less to do.
:- dynamic(run/2).
:- dynamic(answers/1).
:- dynamic(report/1).
:- dynamic(show/1).
:- dynamic(trim/4).
:- dynamic(trim_all/4).

% Prints the values that each of the first answers gives, and how the goal ends.
run(Goal, Values) :-
    catch(( call(Goal), show(Values), nl, answers(enough) -> write(more) ; write(no) ), Ball, report(Ball)),
    nl.

answers(enough) :-
    assertz(answers(one)),
    findall(x, answers(one), [_, _, _, _, _, _, _, _|_]).

report(Ball) :- nonvar(Ball), Ball = error(Formal, _), !, nl, write('error: '), show(Formal).
report(Ball) :- show(Ball).

show(Term) :-
    trim(Term, Start, 80, _),
    \+ \+ ( plain_copy(Start, Copy), numbervars(Copy, 0, _), writeq(Copy), write(' ') ).

% The first nodes of a term, which may be cyclic or hugely shared.
trim(Term, Term, Room, Room) :- \+ compound(Term), !.
trim(_, '...', 0, 0) :- !.
trim(Term, Start, Room0, Room) :-
    Room1 is Room0 - 1,
    Term =.. [Name|Arguments],
    trim_all(Arguments, Starts, Room1, Room),
    Start =.. [Name|Starts].

trim_all([], [], Room, Room).
trim_all([Term|Terms], [Start|Starts], Room0, Room) :-
    trim(Term, Start, Room0, Room1),
    trim_all(Terms, Starts, Room1, Room).

% An effect that the compiler can see.
note(Term) :- write('<'), show(Term).
