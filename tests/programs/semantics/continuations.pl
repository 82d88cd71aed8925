% What shift/1 takes with it: catches, cuts, conditions and loops. A continuation may be copied.
% Reference: swipl
:- expects_dialect(swi).
:- dynamic kept/1.

count(N, N) :- !.
count(I, N) :- shift(I), J is I + 1, count(J, N).

sum(Goal, Sum0, Sum) :-
    reset(Goal, X, Rest),
    ( Rest == 0 -> Sum = Sum0 ; Sum1 is Sum0 + X, sum(Rest, Sum1, Sum) ).

guarded :- catch(( shift(a), throw(inside) ), Ball, writeln(inner(Ball))).

tested(X, Kind) :- ( shift(ask(Y)), Y > X -> Kind = more ; Kind = less ).

doubled([], []).
doubled([X|Xs], [Y|Ys]) :- shift(at(X)), doubled(Xs, Ys), Y is 2 * X.

drain(Goal) :- reset(Goal, at(_), Rest), ( Rest == 0 -> true ; drain(Rest) ).

greet(Name, Greeting) :- shift(wait), atom_concat('hello ', Name, Text), Greeting = said(Text).

main :-
    sum(count(0, 30000), 0, Sum), writeln(Sum),
    reset(guarded, a, Rest), call(Rest),
    catch(( reset(guarded, a, _), throw(outside) ), Ball, writeln(outer(Ball))),
    reset(tested(1, Kind), ask(2), Answered), call(Answered), writeln(Kind),
    drain(doubled([1, 2, 3], Doubled)), writeln(Doubled),
    reset(greet(Name, Greeting), wait, Later),
    assertz(kept(Name-Greeting-Later)),
    forall(( member(Who, [ann, bob]), kept(Who-Said-Goal) ), ( call(Goal), call(Goal), writeln(Said) )),
    reset(( reset(( shift(outer), shift(inner) ), inner, _), writeln(after) ), outer, Both), call(Both),
    catch(reset(findall(x, shift(a), _), a, _), error(Formal, _), writeln(Formal)).
