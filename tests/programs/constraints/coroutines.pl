% Attributed variables and delayed goals, and the moment at which they wake.
% Reference: swipl

:- expects_dialect(swi).

% Each case becomes a clause, so that it is compiled.
:- discontiguous named/1, run/1.
term_expansion(case(Name, Goal), [named(Name), ( run(Name) :- Goal )]).

main :-
    forall(named(Name),
           ( format("~w:", [Name]),
             (   catch(run(Name), Ball, ( Ball = error(Error, _) -> say(Error) ; say(Ball) ))
             ->  nl
             ;   say(failed), nl
             ) )).

say(Term) :- format(" ~q", [Term]).

% A variable with the attribute `user` may only be one of a list of atoms.
among(X, Atoms) :- put_attr(Y, user, Atoms), X = Y.

attr_unify_hook(Atoms, Other) :-
    (   get_attr(Other, user, Others)
    ->  intersection(Atoms, Others, Common),
        (   Common = [Only] -> Other = Only ; Common \== [], put_attr(Other, user, Common) )
    ;   var(Other)
    ->  put_attr(Other, user, Atoms)
    ;   memberchk(Other, Atoms)
    ).

attribute_goals(X) --> { get_attr(X, user, Atoms) }, [among(X, Atoms)].

first(1) :- !, say(one).
first(2) :- say(two).

size(0, small) :- !.
size(_, large).

colour(red).
colour(green).
colour(blue).

doubled([], []).
doubled([X|Xs], [Y|Ys]) :- Y is 2 * X, doubled(Xs, Ys).

after_head(1, Y) :- ( var(Y) -> say(late) ; say(Y) ).

sum_to(0, Sum, Sum) :- !.
sum_to(N, Before, Sum) :- After is Before + N, Less is N - 1, sum_to(Less, After, Sum).

naturals(From, Stream) :- freeze(Stream, ( Stream = [From|Rest], Next is From + 1, naturals(Next, Rest) )).

add_up(0, _, Sum, Sum) :- !.
add_up(N, [X|Xs], Before, Sum) :- After is Before + X, Less is N - 1, add_up(Less, Xs, After, Sum).

residuals(Term) :- copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _), format(" ~p", [Goals]).

case(dif_holds, ( dif(X, a), X = b )).
case(dif_fails, ( dif(X, a), X = a )).
case(dif_aliased, ( dif(X, Y), X = Z, Y = Z )).
case(dif_in_steps, ( dif(f(X, Y), f(1, 2)), X = 1, say(first), Y = 2 )).
case(dif_later_pair, ( dif(f(X, Y), f(1, 2)), Y = 2, say(first), X = 1 )).
case(dif_nested, ( dif(X, Y), X = f(A), Y = f(B), say(open), A = B )).
case(dif_cyclic, ( dif(X, Y), X = f(X), Y = f(f(Y)) )).
case(dif_permutations, ( dif(A, B), dif(B, C), dif(A, C),
    findall([A,B,C], maplist([X]>>member(X, [r,g,b]), [A,B,C]), All), say(All) )).
case(dif_residual, ( dif(X, a), residuals(X) )).
case(dif_settled, ( dif(f(X, Y), f(1, 2)), Y = 3, residuals(X) )).
case(not_unifiable, ( dif(X, a), X \= a, \+ X \= b )).
case(library_lists, ( dif(X, a), memberchk(X, [a,b]), dif(Y, 1), nth1(Y, [c,c], c), say(X-Y) )).
case(freeze_order, ( freeze(X, say(1)), freeze(X, say(2)), say(0), X = go, say(3) )).
case(freeze_now, freeze(a, say(now))).
case(freeze_aliased, ( freeze(X, say(x)), freeze(Y, say(y)), X = Y, say(same), X = 1 )).
case(freeze_together, ( freeze(X, say(Y)), f(X, Y) = f(1, 2) )).
case(freeze_choices, ( freeze(X, member(Y, [a,b])), findall(Y, X = 1, Ys), say(Ys) )).
case(freeze_cut_is_local, ( freeze(X, !), findall(X, member(X, [1,2]), Xs), say(Xs) )).
case(through_negation, ( freeze(X, say(inside)), \+ \+ X = 1, \+ ( dif(Y, 1), Y = 1 ), var(X) )).
case(in_generator, ( freeze(X, X mod 2 =:= 0), findall(X, between(1, 6, X), Xs), say(Xs) )).
case(in_selection, ( dif(X, b), findall(X-Rest, select(X, [a,b,c], Rest), All), say(All) )).
case(in_facts, ( dif(X, green), findall(X, ( colour(X), say(X) ), _) )).
case(in_built_list, ( freeze(B, say(B)), doubled([1,2,3], [_,B,_]), say(after) )).
case(in_list_tail, ( dif(Tail, []), findall(Front, append(Front, Tail, [1,2]), Fronts), say(Fronts) )).
case(before_catch_ends, ( freeze(X, throw(inner)), catch(X = 1, inner, say(caught)) )).
case(before_type_test, ( freeze(X, Y = 1), X = go, integer(Y), Z is Y + 1, say(Z) )).
case(before_length, ( freeze(List, List = [_,_|_]), length(List, N), !, say(N) )).
case(freeze_throws, ( freeze(X, throw(woken)), X = 1 )).
case(failed_unification_is_silent, ( freeze(X, say(woken)), ( f(X, a) = f(1, b) -> true ; say(no) ) )).
case(before_cut, ( freeze(X, X > 1), first(X) )).
case(before_commit, ( dif(X, small), size(0, X), say(X) )).
case(before_test, ( freeze(X, Y = woken), after_head(X, Y) )).
case(before_condition_ends, ( freeze(X, fail), ( X = 1 -> say(then) ; say(else) ) )).
case(after_is, ( freeze(X, say(X)), X is 2 + 3, say(after) )).
case(output_argument, ( freeze(Sum, say(Sum)), sum_to(100, 0, Sum), say(after) )).
case(through_findall, ( findall(X, freeze(X, say(X)), [Y]), say(copied), Y = 7 )).
case(through_copy, ( dif(X, 1), copy_term(X, Y), copy_term_nat(X, 1), Y = 1 )).
case(long_stream, ( naturals(1, Stream), add_up(100000, Stream, 0, Sum), say(Sum) )).
case(through_collection, ( freeze(X, say(kept)), numlist(1, 1000, _), garbage_collect, X = 1 )).
case(frozen_nothing, ( frozen(_, Goal), say(Goal) )).
case(when_ground, ( when(ground(X-Y), say(X-Y)), X = f(Z), Y = 2, say(not_yet), Z = 1 )).
case(when_either, ( when(( nonvar(X) ; nonvar(Y) ), say(once)), Y = 1, X = 2 )).
case(when_both, ( when(( nonvar(X), nonvar(Y) ), say(both)), Y = 1, say(one), X = 2 )).
case(when_different, ( when(?=(f(_, X), f(_, 1)), say(decided)), X = 2 )).
case(when_identical, ( when(?=(X, Y), say(decided)), X = Y )).
case(when_unbound, when(_, true)).
case(when_unknown, when(foo, true)).
case(unifiable, ( unifiable(f(X, 2), f(1, Y), Pairs), X-Y = x-y, say(Pairs) )).
case(attributes, ( put_attr(X, a, 1), put_attr(X, b, 2), put_attr(X, a, 3), get_attrs(X, All), say(All),
    del_attr(X, a), \+ get_attr(X, a, _), attvar(X), del_attr(X, b), \+ attvar(X), X = free )).
case(undone, ( put_attr(X, a, 1), \+ \+ put_attr(X, a, 2), get_attr(X, a, Value), say(Value) )).
case(bound_target, put_attr(a, b, c)).
case(reached, ( put_attr(X, a, f(Y)), put_attr(Y, a, 1), term_attvars(g(X, _), [P,Q]), P-Q == X-Y )).
case(hook_accepts, ( among(X, [a,b]), X = b )).
case(hook_refuses, ( among(X, [a,b]), X = c )).
case(hook_joins, ( among(X, [a,b]), among(Y, [b,c]), X = Y, say(X) )).
case(hook_goals, ( among(X, [a,b]), residuals(X) )).
case(no_hook_goals, ( put_attr(X, other, 1), residuals(X) )).
