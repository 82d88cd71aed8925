% What neither reference settles: SICStus's names, the form of residual goals, and the limits.

:- use_module(library(clpfd)).

main :-
    forall(case(Name, Template, Goal),
           ( catch(findall(Template, Goal, Answers), error(Error, _), Answers = Error),
             numbervars(Answers, 0, _),
             print(Name = Answers), nl )).

residuals(Term, Goals) :- copy_term(Term, _, Goals).

% Each round leaves a solved problem behind, and no choicepoint.
rounds(0, _) :- !.
rounds(N, Kept) :- X #= Y + Z, Y #> Z, Z = 1, Y = 2, X == 3, Less is N - 1, rounds(Less, Kept).

nested(0, Sum, Sum) :- !.
nested(N, Before, Sum) :- Less is N - 1, nested(Less, Before + 1, Sum).

avoid(Step, X, Index) :- X #\= Index * Step.

case(domain, Xs, ( Xs = [A,B], domain(Xs, -1, 1), A #< B #<=> 1, labeling([ff, down, all], Xs) )).
case(set_notation, X, ( X in ({1,3,5} \/ (8..9)) /\ \({3,9}), indomain(X) )).
case(truncation, X, X #= -7 / 2).
case(minimize, X-Y, ( domain([X,Y], 1, 5), X + Y #= 7, labeling([minimize(X)], [Y,X]) )).
case(maximize, X-Y, ( domain([X,Y], 1, 5), X + Y #= 7, maximize(labeling([], [X,Y]), X) )).
case(count, Xs, ( Xs = [_,_], domain(Xs, 1, 2), count(2, Xs, #>=, 1), label(Xs) )).
case(extremes, Min-Max, ( minimum(Min, [3,1,2]), maximum(Max, [3,1,2]) )).
case(assignment, Inverse, assignment([2,3,1], Inverse)).
case(two_orders, no, labeling([up, down], [])).
case(residual_domain, Goals, ( X #> 3, X #\= 5, residuals(X, Goals) )).
case(residual_relation, Goals, ( X #= Y + 2 * Z, Z = 1, Y in 0..5, residuals(X, Goals) )).
case(residual_entailed, Goals, ( X #< Y, X in 1..2, Y in 5..6, residuals(X, Goals) )).
case(residual_copy, Goals, ( findall(X, X * X #< 10, [Y]), residuals(Y, Goals) )).
case(residual_gnu, Goals, ( fd_domain([X,Y], 1, 3), fd:(X #\= 2), fd_all_different([X,Y]), residuals(X, Goals) )).
case(residual_frozen, Goal, ( freeze(X, true), frozen(X, Goal) )).
case(past_gnu_limit, Z, ( fd_domain([X,Y], 0, 100000), fd:(Z #= X * Y), X = 100000, Y = X )).
case(gnu_copy_stays_natural, Y, ( findall(X, fd:(X #\= 1), [Y]), member(Y, [-1, 0, 1]) )).
case(large_product, Z, ( Z #= X * Y, X = 10000000000, Y = X )).
case(too_large_to_solve, X, X * X #= 100000000000000000000).
case(too_large_a_bound, X, X #> 100000000000000000000).
case(large_is_outside, X, ( X in 1..5, X = 100000000000000000000 )).
case(large_is_inside, X, ( X #> 5, X = 100000000000000000000 )).
case(large_coefficients, X-Y, ( [X,Y] ins 0..1000000000, 1000000000000 * X + Y #= 3000000000007 )).
case(doubling_ends, yes, ( X #> 0, X #= 2 * Y, Y #= 2 * X )).
case(many_holes(Step), Size-Min, ( X #>= Step, X #=< 300 * Step, numlist(1, 200, Indexes),
    maplist(avoid(Step, X), Indexes), fd_size(X, Size), fd_inf(X, Min) )) :-
    member(Step, [1, 3, 1000]).
case(deep_expression, X, ( nested(200000, X, Sum), Sum #= 200005 )).
case(cyclic_expression, Kind, ( Sum = Sum + 1, catch(Sum #= 0, error(type_error(Kind, _), _), true) )).
case(cyclic_formula, Kind, ( F = (#\ F), catch(F #<==> 1, error(type_error(Kind, _), _), true) )).
case(reclaimed, X-Y, ( X in 1..2, Y #= 2 * X, rounds(10000, X), label([X]) )).
