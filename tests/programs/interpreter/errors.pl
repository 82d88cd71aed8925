% Reference: gprolog
% The answers and error terms of control constructs and database built-ins.

:- dynamic(insect/1).

insect(ant).
insect(bee).

fixed(1).

main :-
    case(Goal),
    catch(findall(Goal, Goal, Result), error(Formal, _), Result = Formal),
    numbervars(Goal-Result, 0, _),
    writeq(Goal), write('  gives  '), writeq(Result), nl,
    fail.
main.

case(call((fail, 1))).
case(call((write(no), 1 ; true))).
case(call(_)).
case(call(1, a)).
case(call(missing, a)).
case(call(',', X = 1, X = _)).
case(call(;, (true -> X = 1), X = 2)).
case(call(call, call, =(_), 1)).
case((G = !, between(1, 2, _), G)).
case((between(1, 3, X), (X > 1 *-> true ; fail))).
case((between(1, 2, _) *-> true)).
case(\+ 1).
case(once(_)).
case(throw(_)).
case(catch(throw(f(X, X)), f(a, _), true)).
case(halt(a)).
case(findall(X, X = 1, a)).
case(findall(X, between(1, 2, X), _, [end])).
case(forall(between(1, 3, X), X < 3)).
case(between(1, a, _)).
case(between(1, 2, a)).
case(between(_, 2, 1)).
case(between(2, 1, _)).
case(call_det(between(1, 2, _), _)).
case(call_det(true, a)).
case(call_with_args(=, _, 1)).
case(call_with_args(f(x), 1)).
case(assertz(_)).
case(assertz((_ :- a))).
case(assertz((foo :- a, 4))).
case(assertz((a, b))).
case(asserta(atom(_))).
case(assertz(fixed(2))).
case((assertz((bar(X) :- X, (a, b), c)), clause(bar(_), _))).
case(clause(_, _)).
case(clause(f(_), 5)).
case(clause(fixed(_), _)).
case(clause(atom(_), _)).
case(retract(_)).
case(retract(fixed(_))).
case(retract(missing(_))).
case(retractall(fixed(_))).
case(retractall(3)).
case((retract(insect(_)), retract(insect(bee)))).
case(current_predicate(insect/_)).
case(current_predicate(fixed/1)).
case(current_predicate(atom/1)).
case(current_predicate(dog)).
case(predicate_property(insect(_), dynamic)).
case(predicate_property(fixed(_), static)).
case(predicate_property(atom(_), built_in)).
case(predicate_property(missing, _)).
case(abolish(_/1)).
case(abolish(a)).
case(abolish(a/b)).
case(abolish(a/(-1))).
case(abolish(5/2)).
case(abolish(fixed/1)).
case((abolish(bar/1), bar(_))).
