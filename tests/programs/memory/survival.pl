% What a program can still reach is the same after a collection.

:- dynamic(noted/1).

main :-
    forall(case(Name), ( call(Name, Result) -> writeq(Name-Result), nl ; writeq(failed(Name)), nl )).

case(variable_order).
case(undone_binding).
case(undone_assignment).
case(kept_assignment).
case(numbers).
case(delayed_goal).
case(made_atoms).
case(open_bag).
case(caught_ball).

% Leaves garbage below whatever is made next, and collects.
churn :-
    length(Garbage, 200),
    maplist(=(x), Garbage),
    garbage_collect.

variable_order(Same) :-
    length(Variables, 5),
    msort(Variables, Before),
    churn,
    msort(Variables, After),
    ( Before == After -> Same = same ; Same = changed ).

undone_binding(Seen) :-
    Box = box(_),
    findall(Box, ( member(N, [1, 2]), churn, Box = box(item(N)), churn ), Seen).

undone_assignment(Seen) :-
    functor(Cell, cell, 1),
    setarg(1, Cell, first),
    findall(Cell, ( setarg(1, Cell, f(1)), churn, setarg(1, Cell, f(2)), churn ; true ), Seen).

kept_assignment(Value) :-
    nb_setval(history, []),
    forall(between(1, 3, N),
           ( nb_getval(history, Old), churn, nb_setval(history, [step(N)|Old]) )),
    nb_getval(history, Value).

numbers(Big-Float) :-
    churn,
    Big is 1 << 100,
    Float is 1 / 3.0,
    churn.

delayed_goal(Result) :-
    churn,
    freeze(Trigger, Result = woke(Trigger)),
    churn,
    Trigger = now.

made_atoms([OnHeap, InClause, InGlobal]) :-
    atom_concat(on_, heap_1, OnHeap),
    \+ \+ ( atom_concat(in_, clause_1, A), assertz(noted(A)) ),
    \+ \+ ( atom_concat(in_, global_1, B), g_assign(name, B) ),
    churn,
    forall(between(1, 20, N), ( number_codes(N, Codes), atom_codes(_, Codes) )),
    noted(InClause),
    g_read(name, InGlobal).

open_bag(Atoms) :-
    findall(Atom, ( member(End, [a, b]), churn, atom_concat(bag_, End, Atom) ), Atoms).

caught_ball(Ball) :-
    Kept = kept(Ball),
    catch(( churn, length(List, 2), maplist(=(z), List), throw(ball(List)) ), Ball, churn),
    Kept = kept(ball(_)).
