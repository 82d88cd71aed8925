% Engines: several machines over one database.
% Reference: swipl
:- expects_dialect(swi).
:- dynamic item/1, rule/1.

show(Goal) :- ( catch(Goal, error(Formal, _), (functor(Formal, Name, _), print(Name), nl)) -> true ; writeln(no) ).

drain(Engine, [X|Xs]) :- engine_next(Engine, X), !, drain(Engine, Xs).
drain(_, []).

churn(0) :- !.
churn(N) :- atom_concat(waste_, N, _), numlist(1, 20, _), M is N - 1, churn(M).

from(N, N).
from(N, X) :- M is N + 1, from(M, X).

interleaved :-
    engine_create(X, from(0, X), Up), engine_create(Y-Z, append(Y, Z, [a, b]), Splits),
    findall(N/S, (between(1, 3, _), engine_next(Up, N), engine_next(Splits, S)), Pairs),
    engine_destroy(Up), print(Pairs), nl.

% A reader keeps its view while another machine retracts, and slots are used again.
reader_keeps_its_view :-
    forall(between(1, 20, N), assertz(item(N))),
    engine_create(X, item(X), Reader), engine_next(Reader, First),
    retractall(item(_)), forall(between(101, 130, N), assertz(item(N))),
    forall(between(101, 125, N), retract(item(N))),
    drain(Reader, Rest), print([First|Rest]), nl.

caller_keeps_its_view :-
    findall(X, (item(X), engine_create(_, retractall(item(_)), E), drain(E, _)), Xs), print(Xs), nl.

% These atoms are only on the heap of a machine that waits.
atoms_survive :-
    engine_create(A, (atom_concat(only_, inside, B), (A = first ; A = B)), E),
    engine_next(E, _), churn(200000), engine_next(E, Kept), print(Kept), nl,
    atom_concat(only_, outside, Mine), engine_create(_, churn(200000), F), drain(F, _), print(Mine), nl.

% The engine is in the middle of a rule that is then removed.
running_rule_survives :-
    assertz((rule(X) :- member(Y, [1, 2, 3]), X is Y * 10)),
    engine_create(X, rule(X), E), engine_next(E, First), retractall(rule(_)),
    forall(between(1, 3000, N), (assertz((rule(Z) :- Z is N + 1)), rule(_), retractall(rule(_)))),
    drain(E, Rest), print([First|Rest]), nl.

nested :-
    engine_create(Xs, (engine_create(X, member(X, [p, q]), Inner), drain(Inner, Xs)), Outer),
    drain(Outer, All), print(All), nl.

own_globals :-
    nb_setval(key, outside),
    engine_create(V, (nb_setval(key, inside), nb_getval(key, V)), E), engine_next(E, Inside),
    nb_getval(key, Outside), print(Inside-Outside), nl.

exception :-
    engine_create(X, (X = 1 ; throw(ball(2))), E), engine_next(E, _),
    catch(engine_next(E, _), Ball, true), print(Ball), nl.

cleanup :-
    engine_create(X, setup_call_cleanup(true, member(X, [1, 2]), writeln(cleaned)), E),
    engine_next(E, One), print(One), nl, engine_destroy(E).

main :-
    interleaved, reader_keeps_its_view, caller_keeps_its_view, atoms_survive, running_rule_survives,
    nested, own_globals, exception, cleanup,
    show(engine_next(_, _)),
    show((engine_create(_, true, E), engine_destroy(E), engine_next(E, _))).
