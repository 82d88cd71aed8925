% GNU Prolog's finite-domain predicates.
% Reference: gprolog

main :-
    forall(case(Name, Template, Goal),
           ( catch(findall(Template, Goal, Answers), error(Error, _), Answers = Error),
             writeq(Name = Answers), nl )).

digits(Variables, Min, Max) :- fd_domain(Variables, Min, Max).

case(send_more, Ls, ( Ls = [S,E,N,D,M,O,R,Y], digits(Ls, 0, 9), fd_all_different(Ls), S #> 0, M #> 0,
    1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E #= 10000*M + 1000*O + 100*N + 10*E + Y,
    fd_labeling(Ls) )).
case(never_negative, X, X #= 3 - 5).
case(negative_inside, X, X #= 3 - 5 + 4).
case(clipped_domain, Values, ( digits(X, -3, 2), fd_dom(X, Values) )).
case(default_domain, Min-Max, ( X #> 3, fd_min(X, Min), fd_max(X, Max) )).
case(max_integer, Max, fd_max_integer(Max)).
case(exact_division, X-Y, ( digits(X, 0, 9), X / 3 #= Y, fd_labeling(X) )).
case(quotient, X-R, ( digits(X, 0, 20), quot_rem(X, 7, R) #= 2, X rem 2 #= 0, fd_labeling(X) )).
case(powers, X-Y, ( 2 ** X #= 64, Y ** 2 #= 49 )).
case(distance, X, ( digits(X, 0, 9), dist(X, 4) #= 3, fd_labeling(X) )).
case(extremes, X-Y, ( digits([X,Y], 1, 3), max(X, Y) - min(X, Y) #= 2, fd_labeling([X,Y]) )).
case(bounds_only, Values, ( digits([X,Y], 0, 5), X #\= 2, Y #= X + 1, fd_dom(Y, Values) )).
case(every_value, Values, ( digits([X,Y], 0, 9), X #\= 2, Y #=# 2 * X, fd_dom(Y, Values) )).
case(size, Size, ( fd_domain(X, [9, 1, 5, 1]), fd_size(X, Size) )).
case(primes, X, ( fd_prime(X), X #< 20, fd_labeling(X) )).
case(composites, X, ( fd_not_prime(X), X #< 10, fd_labeling(X) )).
case(Name, A-B, ( Goal =.. [Name, A, B], fd_domain_bool([A,B]), Goal, fd_labeling([A,B]) )) :-
    member(Name, [#<=>, #\<=>, ##, #==>, #\==>, #/\, #\/\, #\/, #\\/]).
case(reified, X-B, ( digits(X, 1, 4), X #> 2 #<=> B, fd_labeling(X) )).
case(reified_in, X-B, ( digits(X, 1, 4), fd_reified_in(X, 2, 3, B), fd_labeling(X) )).
case(cardinality, X-N, ( digits(X, 1, 4), fd_cardinality([X #> 1, X #< 4, X #= 2], N), fd_labeling(X) )).
case(between, Bs, ( Bs = [_,_,_], fd_cardinality(2, Bs, 3), fd_labeling(Bs) )).
case(only_one, Bs, ( Bs = [_,_,_], fd_only_one(Bs), fd_labeling(Bs) )).
case(element, I-X, ( fd_element(I, [7, 3, 7, 9], X), X #< 9, fd_labeling(I) )).
case(element_var, I-Y, ( digits(Y, 5, 6), fd_element_var(I, [4, Y], 6), fd_labeling([I,Y]) )).
case(counting, Xs, ( Xs = [_,_,_], digits(Xs, 1, 3), fd_exactly(1, Xs, 1), fd_atmost(1, Xs, 2),
    fd_atleast(1, Xs, 3), fd_labeling(Xs) )).
case(relation, X-Y, ( fd_relation([[1,2],[2,3],[3,1]], [X,Y]), X #< Y, fd_labeling([X,Y]) )).
case(columns, X-Y, ( fd_relationc([[1,2,3],[2,3,1]], [X,Y]), X #> Y, fd_labeling([X,Y]) )).
case(Order, X, ( fd_domain(X, [1,2,3,9,20,21]), fd_labeling(X, [value_method(Order)]) )) :-
    member(Order, [min, max, middle, limits, bisect]).
case(Method/Reorder, Xs, ( Xs = [A,B,C], digits([A,B], 1, 3), digits(C, 0, 1),
    fd_labeling(Xs, [variable_method(Method), reorder(Reorder)]) )) :-
    member(Method, [standard, ff, smallest, largest]),
    member(Reorder, [true, false]).
case(backtracks, Xs-Count, ( Xs = [A,B,_], digits(Xs, 1, 3), fd_all_different(Xs), A #> B,
    fd_labeling(Xs, [backtracks(Count)]) )).
case(minimize, X-Y, ( digits([X,Y], 0, 5), X + Y #= 7, fd_minimize(fd_labeling([Y,X]), X) )).
case(maximize, X-Y, ( digits([X,Y], 0, 5), X + Y #> 7, fd_maximize(fd_labeling([X,Y]), X) )).
case(types, yes, ( X #> 1, fd_var(X), non_fd_var(_), generic_var(X), non_generic_var(a) )).
case(not_an_integer, X, ( X #> 3, X = a )).
case(not_unifiable, yes, ( X #> 3, X \= 2 )).
case(unified, X, ( digits(X, 1, 3), digits(Y, 3, 5), X = Y )).
case(bad_expression, X, X #= a).
case(float, X, X #= 1.0).
case(bad_formula, X, X #<=> foo).
case(bad_variable, no, fd_all_different([a])).
case(bad_bound, X, fd_domain(X, a, 3)).
case(partial_list, no, fd_domain([_|_], 1, 2)).
case(no_domain, X, fd_labeling([X])).
case(bad_option, no, fd_labeling([1], [foo])).
