% Reference: swipl
% Pure loops that read global variables, print debug messages, or lie in a cleanup's goal.
:- expects_dialect(swi).
:- use_module(library(debug)).

weights([], Sum, Sum).
weights([X|Xs], Old, Sum) :-
    nb_getval(weight, Weight), get_flag(offset, Offset), New is Old + X * Weight + Offset,
    weights(Xs, New, Sum).

% The result is also inside the global variable.
echo(0, Result) :- b_getval(kept, Kept), Kept = f(Inside), Local = g(_), Inside = Local,
    ( Result = h -> true ; Result = g(1) ).
echo(N, Result) :- N > 0, M is N - 1, echo(M, Result).

woken(0, Result) :- b_getval(kept, Kept), ( Kept = 1 -> Result = one ; Result = other ).
woken(N, Result) :- N > 0, M is N - 1, woken(M, Result).

counted(0, Count, Count) :- !.
counted(N, Old, Count) :- debug(counting, "~@", [note(N)]), New is Old + N, M is N - 1, counted(M, New, Count).

note(N) :- nb_getval(notes, Notes), nb_setval(notes, [N|Notes]).

first_even(Xs, X) :- setup_call_cleanup(true, ( member(X, Xs), X mod 2 =:= 0, ! ), ( write(done), nl )).
each_even(Xs, X) :- call_cleanup(( member(Y, Xs), Y mod 2 =:= 0, X = Y ), forall(member(Z, Xs), write(Z))).
cut_passed(Cut, X) :- call_cleanup(( member(X, [1, 2]), Cut ), true).
bound_by_setup(X) :- setup_call_cleanup(( Y = 1 ; Y = 2 ), ( X is Y + 1 ; X = Y ), ( write(Y), nl )).
grouped(Xs) :- bagof(X, ( true, call_cleanup(( member(X-_Key, [1-a, 2-b, 3-a]), true ), true) ), Xs).
left_open :- setup_call_cleanup(true, ( true ; fail ), write(cleaned)), write(first), !, nl.

double(X, Y) :- Y is 2 * X.
applied([], _, []).
applied([X|Xs], Name, [Y|Ys]) :- call(Name, X, Y), applied(Xs, Name, Ys).

show(Goal) :-
    catch(findall(Goal, Goal, Answers), error(Formal, _), Answers = Formal),
    \+ \+ ( numbervars(Answers, 0, _), print(Answers), nl ).

main :-
    show(weights([1, 2], 0, _)),
    forall(member(Weight, [2, 0.5, 1 + 1, 10000000000000000000, a, _]),
           ( nb_setval(weight, Weight), show(weights([1, 2], 0, _)), flag(offset, Old, Old + 1) )),
    b_setval(kept, f(Result)), once(echo(3, Result)), print(Result), nl,
    dif(Apart, 1), b_setval(kept, Apart), once(woken(3, Which)), print(Which), nl,
    nb_setval(notes, []), show(counted(3, 0, _)), nb_getval(notes, None), print(None), nl,
    show(first_even([1, 2, 4], _)), show(each_even([1, 2, 4, 5], _)), show(cut_passed(!, _)),
    show(bound_by_setup(_)), show(grouped(_)), left_open,
    atom_concat(dou, ble, Name), show(applied([1, 2], Name, _)), show(applied([1, 2], succ, _)).
