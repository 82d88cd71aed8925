% library(clpfd), as SWI-Prolog has it.
% Reference: swipl

:- expects_dialect(swi).
:- use_module(library(clpfd)).

main :-
    forall(case(Name, Template, Goal),
           ( catch(findall(Template, Goal, Answers), error(Error, _), Answers = Error),
             writeq(Name = Answers), nl )).

factorial(0, 1).
factorial(N, F) :- N #> 0, Less #= N - 1, F #= N * Smaller, factorial(Less, Smaller).

count_list([], 0).
count_list([_|Rest], N) :- N #> 0, N #= Less + 1, count_list(Rest, Less).

quotient(X, Y, Z) :- Z #= X // Y.
raised(X, Y, Z) :- Z #= X ^ Y.
shown(X, Text) :- fd_dom(X, Domain), format(atom(Text), '~w', [Domain]).

case(negative, X, X #= 3 - 5).
case(backwards, X, 3 #= X + 5).
case(factorial, F, factorial(10, F)).
case(large_factorial, F, factorial(30, F)).
case(inverse_factorial, N, factorial(N, 120)).
case(no_factorial, N, factorial(N, 3)).
case(length_of, N, count_list([a,b,c], N)).
case(large, X, X #= 2 ^ 100 + 1).
case(large_called, X, ( Goal = (X #= 2 ^ 100 - 1), Goal, Test = (X #> 0), Test )).
case(by_zero, Z, quotient(1, 0, Z)).
case(negative_exponent, X-Z, ( member(X, [-1, 1, 2]), raised(X, -3, Z) )).
case(divisions, [A,B,C,D], ( A #= -7 // 2, B #= -7 div 2, C #= -7 rem 2, D #= -7 mod 2 )).
case(reified_by_zero, Y-B, ( Y in -1..1, 4 // Y #= 4 #<==> B, label([Y]) )).
case(unbounded, Text, ( X #\= 3, shown(X, Text) )).
case(half_bounded, Min-Max-Size, ( X #> 3, fd_inf(X, Min), fd_sup(X, Max), fd_size(X, Size) )).
case(holes, Text, ( X in 1..3 \/ 5 \/ 1000000..sup, X #\= 2, shown(X, Text) )).
case(shifted_holes, Text, ( X in 1..5, X #\= 3, Y #= X + 10, shown(Y, Text) )).
case(square, Text, ( X * X #= 144, shown(X, Text) )).
case(magnitude, Text, ( abs(X) #= 3, shown(X, Text) )).
case(equal_variables, yes, ( X #= Y, X == Y )).
case(aliased_different, no, ( X #\= Y, X = Y )).
case(aliased_less, no, ( X #< Y, X = Y )).
case(endless_push, yes, ( X #> Y, Y #> X, X #> 0 )).
case(pigeons, no, ( Xs = [_,_,_], Xs ins 1..2, all_distinct(Xs) )).
case(bottleneck, Z, ( [X,Y] ins 1..2, Z in 1..3, all_distinct([X,Y,Z]) )).
case(sum, Xs, ( Xs = [_,_], Xs ins 0..3, sum(Xs, #>=, 5), label(Xs) )).
case(product, Xs, ( Xs = [_,_], Xs ins 0..9, scalar_product([3,-5], Xs, #=, 1), label(Xs) )).
case(element, I-X, ( element(I, [10,20,30], X), X #> 10, label([I]) )).
case(tuples, [A,B,C], ( tuples_in([[A,B],[B,C]], [[1,2],[2,3],[3,5]]), label([A,B,C]) )).
case(cardinality, Xs, ( Xs = [_,_,_], global_cardinality(Xs, [1-2,3-_]), label(Xs) )).
case(cost, Xs-Cost, ( Xs = [_,_], global_cardinality(Xs, [1-1,2-1], [cost(Cost, [[1,5],[7,2]])]), label(Xs) )).
case(circuit, Xs, ( length(Xs, 4), circuit(Xs), label(Xs) )).
case(chain, Xs, ( Xs = [_,_,_], Xs ins 1..4, chain(Xs, #>), label(Xs) )).
case(lex_chain, [A,B], ( [A,B] ins 0..1, lex_chain([[0,1],[A,B]]), label([A,B]) )).
case(zcompare, X-Order, ( X in 1..3, zcompare(Order, X, 2), label([X]) )).
case(zcompare_bounds, Order, ( X in 5..9, zcompare(Order, X, 2) )).
case(zcompare_later, Text, ( X in 1..9, zcompare(Order, X, 3), Order = (<), shown(X, Text) )).
case(serialized, Xs, ( Xs = [_,_], Xs ins 0..2, serialized(Xs, [2,1]), label(Xs) )).
case(disjoint, X-Y, ( [X,Y] ins 0..2, disjoint2([r(0,2,0,2), r(X,1,Y,1)]), label([X,Y]) )).
case(cumulative, Xs, ( Xs = [A,B,C], Xs ins 0..2,
    cumulative([task(A,2,_,1,_), task(B,2,_,1,_), task(C,2,_,2,_)], [limit(2)]), label(Xs) )).
case(automaton, Xs, ( length(Xs, 3),
    automaton(Xs, [source(a), sink(c)], [arc(a,0,a), arc(a,1,b), arc(b,0,a), arc(b,1,c), arc(c,0,c), arc(c,1,c)]),
    label(Xs) )).
case(counter, Xs-N, ( length(Xs, 2),
    automaton(Xs, _, Xs, [source(a), sink(a)], [arc(a,0,a), arc(a,1,a,[C+1])], [C], [0], [N]), label(Xs) )).
case(transpose, Columns, transpose([[1,2,3],[4,5,6]], Columns)).
case(sets, List-Size, ( list_to_fdset([5,1,2], Set), fdset_add_element(Set, 9, More),
    fdset_to_list(More, List), fdset_size(More, Size) )).
case(Name, A-B, ( Goal =.. [Name, A, B], Goal, [A,B] ins 0..1, label([A,B]) )) :-
    member(Name, [#<==>, #==>, #<==, #\/, #/\, #\]).
case(reified_in, X-B, ( X in 1..5, X in 2 \/ 4..5 #<==> B, indomain(X) )).
case(Options, X-Y, ( X in 1..3, Y in 0..1, labeling(Options, [X,Y]) )) :-
    member(Options, [[ff], [ffc], [min], [max], [down], [bisect], [enum], [max, bisect, down]]).
case(objectives, X-Y, ( [X,Y] ins 1..3, labeling([max(X+Y), min(X)], [X,Y]) )).
case(with_dif, X-Y, ( [X,Y] ins 1..2, dif(X, Y), label([X,Y]) )).
case(with_freeze, X-Y, ( X in 1..3, Y in 1..9, freeze(X, Y is X * X), label([X,Y]) )).
case(copied, Y, ( findall(X, ( X in 1..9, X mod 4 #= 1 ), [Y]), label([Y]) )).
case(copied_apart, A-B, ( A in 1..2, copy_term(A, B), label([A,B]) )).
case(copied_together, C-D, ( A #= 2 * B, copy_term(A-B, C-D), D = 4, var(A) )).
case(thrown, Text, ( catch(( X in 1..4, throw(ball(X)) ), ball(Y), true), shown(Y, Text) )).
case(replayed, Y, ( X in 1..3, X #\= 2, copy_term(X, Y, Goals), maplist(call, Goals), label([Y]) )).
case(not_unifiable, yes, ( X #> 3, X \= 2 )).
case(not_an_integer, X, ( X #> 3, X = a )).
case(bad_expression, X, ( Side = a, X #= Side )).
case(float, X, ( Side = 1.0, X #= Side + 1 )).
case(bad_formula, X, ( Side = foo, X #<==> Side )).
case(bad_domain, X, ( Domain = a, X in Domain )).
case(infinite, X, ( X #> 1, label([X]) )).
case(bad_option, no, labeling([foo], [1])).
