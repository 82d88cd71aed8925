% Random constraint problems against brute force: no solution lost, none invented, none twice.
% A problem depends on its seed alone, so `check(Vocabulary, Seed)` repeats a failure.

:- use_module(library(clpfd)).

main :-
    run(clpfd, 1, 1000),
    run(gnu, 1, 1000).

run(Vocabulary, First, Last) :-
    findall(Verdict, ( between(First, Last, Seed), verdict(Vocabulary, Seed, Verdict) ), Verdicts),
    forall(member(Kind, [solvable, unsolvable, wrong]),
           ( aggregate_all(count, member(Kind, Verdicts), Count),
             format("~w: ~d ~w~n", [Vocabulary, Count, Kind]) )).

verdict(Vocabulary, Seed, Verdict) :-
    problem(Vocabulary, Seed, Problem),
    findall(Solution, by_trial(Problem, Solution), Expected),
    catch(( findall(Solution, by_solver(Problem, Solution), Unsorted), msort(Unsorted, Found) ),
          Error, Found = Error),
    (   Found \== Expected
    ->  format("seed ~d: ~q~n  expected ~q~n  found ~q~n", [Seed, Problem, Expected, Found]),
        Verdict = wrong
    ;   Expected == []
    ->  Verdict = unsolvable
    ;   Verdict = solvable
    ).

check(Vocabulary, Seed) :-
    verdict(Vocabulary, Seed, Verdict),
    Verdict \== wrong.

% Making problems

below(Bound, Number) :-
    nb_getval(seed, Seed),
    Next is (Seed * 48271) mod 2147483647,
    nb_setval(seed, Next),
    Number is (Next >> 4) mod Bound.

from(Low, High, Number) :-
    Bound is High - Low + 1,
    below(Bound, Offset),
    Number is Low + Offset.

one_of(Choices, Choice) :-
    length(Choices, Count),
    below(Count, Index),
    nth0(Index, Choices, Chosen),
    Choice = Chosen.

several(Low, High, Maker, Items) :-
    from(Low, High, Count),
    length(Items, Count),
    maplist(Maker, Items).

problem(Vocabulary, Seed, problem(Vocabulary, Variables, Domains, Constraints, Manner, Options)) :-
    Start is Seed * 7919 + 13,
    nb_setval(seed, Start),
    below(2, _),
    from(2, 4, Count),
    length(Variables, Count),
    one_of([small, small, small, boolean, positions, wide, huge], Kind),
    length(Domains, Count),
    maplist(values(Vocabulary, Kind), Domains),
    several(1, 2, constraint(scope(Vocabulary, Kind, Variables)), Constraints),
    one_of([plain, plain, domains_last, copied, copied_then_bound, bound, watched], Manner),
    options(Vocabulary, Options).

values(_, boolean, [0, 1]) :- !.
values(Vocabulary, Kind, Values) :-
    several(3, 6, value(Vocabulary, Kind), Some),
    sort(Some, Values).

value(_, boolean, Value) :- from(0, 2, Value).
value(_, positions, Value) :- from(1, 4, Value).
value(clpfd, small, Value) :- from(-4, 5, Value).
value(gnu, small, Value) :- from(0, 7, Value).
value(Vocabulary, wide, Value) :- spread(Vocabulary, 70, Value).
value(Vocabulary, huge, Value) :- spread(Vocabulary, 5000, Value).

spread(Vocabulary, Factor, Value) :-
    once(value(Vocabulary, small, Small)),
    from(0, 1, Offset),
    Value is Small // 2 * Factor + Offset.

constant(scope(Vocabulary, Kind, _), Value) :- once(value(Vocabulary, Kind, Value)).
variable(scope(_, _, Variables), Variable) :- one_of(Variables, Variable).

leaf(Scope, Leaf) :-
    one_of([variable, variable, variable, constant], Kind),
    call(Kind, Scope, Leaf).

% Large powers and shifts would overflow, and in GNU Prolog a reified division may not fail.
functions(scope(clpfd, Kind, _), _, Names) :-
    (   memberchk(Kind, [wide, huge]) -> Growing = [] ; Growing = [^, ^, <<, >>] ),
    append(Growing, [*, *, //, div, mod, rem, min, max, abs, /\, \/, xor], Names).
functions(scope(gnu, _, _), reified, [*, min, max, dist]).
functions(scope(gnu, _, _), certain, [*, *, /, //, rem, min, max, dist]).

expression(Scope, _, 0, Leaf) :- !, leaf(Scope, Leaf).
expression(Scope, Place, Depth, Expression) :-
    functions(Scope, Place, Functions),
    one_of(Functions, Function),
    one_of([leaf, +, -, scaled, Function, Function], Name),
    (   memberchk(Name, [^, <<, >>]) -> Inner = 0 ; Inner is Depth - 1 ),
    expression(Scope, Place, Inner, Left),
    expression(Scope, Place, Inner, Right),
    (   Name == leaf -> leaf(Scope, Expression)
    ;   Name == scaled -> from(-3, 3, Factor), Expression = Factor * Left + Right
    ;   Name == abs -> Expression = abs(Left)
    ;   Expression =.. [Name, Left, Right]
    ).

comparison(Scope, Place, Comparison) :-
    (   Scope = scope(gnu, _, _) -> Full = ['#=#', '#\\=#', '#<#'] ; Full = [] ),
    one_of([#=, #=, #\=, #\=, #<, #=<, #>, #>=|Full], Name),
    from(0, 2, Depth),
    expression(Scope, Place, Depth, Left),
    from(0, 1, Shallower),
    expression(Scope, Place, Shallower, Right),
    Comparison =.. [Name, Left, Right].

formula(Scope, 0, Formula) :-
    !,
    from(0, 5, Choice),
    (   Choice < 4, Scope = scope(_, boolean, _) -> variable(Scope, Formula)
    ;   Choice =:= 5, Scope = scope(clpfd, _, _)
    ->  variable(Scope, X),
        maplist(constant(Scope), [Low, High, Other]),
        Formula = ( X in Low..High \/ Other )
    ;   comparison(Scope, reified, Formula)
    ).
formula(Scope, Depth, Formula) :-
    (   Scope = scope(clpfd, _, _)
    ->  one_of([not, #\/, #\/, #/\, #==>, #<==, #<==>, #\], Name)
    ;   one_of([not, #\/, #\/, #/\, #==>, #<=>, '##', '#\\==>', '#\\/\\', '#\\\\/'], Name)
    ),
    below(Depth, Inner),
    formula(Scope, Inner, Left),
    formula(Scope, 0, Right),
    (   Name == not -> Formula = ( #\ Left ) ; Formula =.. [Name, Left, Right] ).

constraint(Scope, Constraint) :-
    one_of([comparison, comparison, formula, global, global], Kind),
    (   Kind == comparison -> comparison(Scope, certain, Constraint)
    ;   Kind == formula -> formula(Scope, 3, Constraint)
    ;   Scope = scope(Vocabulary, _, _),
        findall(Index, clause_of_global(Vocabulary, Index), Indexes),
        one_of(Indexes, Index),
        once(global(Vocabulary, Index, Scope, Constraint))
    ).

clause_of_global(clpfd, Index) :- between(1, 11, Index).
clause_of_global(gnu, Index) :- between(1, 7, Index).

leaves(Scope, Leaves) :- several(2, 4, leaf(Scope), Leaves).
rows(Scope, Width, Rows) :- several(1, 12, several(Width, Width, constant(Scope)), Rows).
relation(Name) :- one_of([#=, #\=, #<, #=<, #>, #>=], Name).

global(clpfd, 1, Scope, all_different(Leaves)) :- leaves(Scope, Leaves).
global(clpfd, 2, scope(_, _, Variables), all_distinct(Variables)).
global(clpfd, 3, Scope, sum(Variables, Name, Total)) :-
    Scope = scope(_, _, Variables), relation(Name), constant(Scope, Total).
global(clpfd, 4, Scope, scalar_product(Factors, Leaves, Name, Total)) :-
    leaves(Scope, Leaves), same_length(Leaves, Factors), maplist(from(-3, 3), Factors),
    relation(Name), leaf(Scope, Total).
global(clpfd, 5, Scope, element(Index, Leaves, X)) :-
    variable(Scope, Index), leaves(Scope, Leaves), leaf(Scope, X).
global(clpfd, 6, Scope, tuples_in([Leaves], Rows)) :-
    several(1, 3, leaf(Scope), Leaves), length(Leaves, Width), rows(Scope, Width, Rows).
global(clpfd, 7, Scope, count(Value, Leaves, Name, Count)) :-
    constant(Scope, Value), leaves(Scope, Leaves), relation(Name), leaf(Scope, Count).
global(clpfd, 8, scope(_, _, Variables), circuit(Variables)).
global(clpfd, 9, Scope, lex_chain([Left, Right])) :-
    leaves(Scope, Left), same_length(Left, Right), maplist(leaf(Scope), Right).
global(clpfd, 10, Scope, X = Y) :- variable(Scope, X), variable(Scope, Y).
global(clpfd, 11, Scope, abs(X - Y) #\= Distance) :- maplist(leaf(Scope), [X, Y, Distance]).
global(gnu, 1, Scope, fd_all_different(Leaves)) :- leaves(Scope, Leaves).
global(gnu, 2, Scope, fd_element_var(Index, Leaves, X)) :-
    variable(Scope, Index), leaves(Scope, Leaves), leaf(Scope, X).
global(gnu, 3, Scope, Counting) :-
    one_of([fd_atmost, fd_atleast, fd_exactly], Name), from(0, 2, Count),
    leaves(Scope, Leaves), constant(Scope, Value), Counting =.. [Name, Count, Leaves, Value].
global(gnu, 4, Scope, Counting) :-
    one_of([fd_at_least_one, fd_at_most_one, fd_only_one], Name),
    several(0, 4, formula(Scope, 0), Formulas), Counting =.. [Name, Formulas].
global(gnu, 5, Scope, fd_cardinality(Formulas, Count)) :-
    several(1, 3, formula(Scope, 1), Formulas), leaf(Scope, Count).
global(gnu, 6, Scope, fd_reified_in(X, Low, High, Truth)) :-
    maplist(variable(Scope), [X, Truth]), maplist(constant(Scope), [Low, High]).
global(gnu, 7, Scope, X = Y) :- variable(Scope, X), variable(Scope, Y).

options(clpfd, Options) :-
    maplist(one_of, [[leftmost, ff, ffc, min, max], [up, down], [step, enum, bisect]], Options).
options(gnu, [variable_method(Variable), value_method(Value)]) :-
    one_of([standard, ff, most_constrained, smallest, largest, max_regret, random], Variable),
    one_of([min, max, middle, bounds, random, bisect], Value).

% The solver's answers

by_solver(problem(Vocabulary, Variables, Domains, Constraints, Manner, Options), Solution) :-
    Declare = maplist(declare(Vocabulary), Variables, Domains),
    Post = maplist(post(Vocabulary), Constraints),
    (   Manner == domains_last -> loosely(Vocabulary, Variables), Post, Declare ; Declare, Post ),
    (   Manner == copied -> findall(Variables, true, [Solution])
    ;   Manner == copied_then_bound -> copy_term(Variables, Solution)
    ;   Solution = Variables
    ),
    (   Manner == watched -> maplist(watch, Solution) ; true ),
    (   memberchk(Manner, [bound, copied_then_bound]) -> maplist(member, Solution, Domains)
    ;   Vocabulary == clpfd -> labeling(Options, Solution)
    ;   fd_labeling(Solution, Options)
    ).

% As in GNU Prolog, `X #< Y, Y #< X` without bounds would count up to fd_max_integer/1.
loosely(clpfd, _).
loosely(gnu, Variables) :- fd_domain(Variables, 0, 20000).

declare(clpfd, X, Values) :- list_to_fdset(Values, Set), X in_set Set.
declare(gnu, X, Values) :- fd_domain(X, Values).

post(clpfd, Constraint) :- call(Constraint).
post(gnu, Constraint) :- fd:Constraint.

watch(X) :- freeze(X, integer(X)).

% The answers by trying everything

by_trial(problem(_, Variables, Domains, Constraints, _, _), Variables) :-
    maplist(member, Variables, Domains),
    forall(member(Constraint, Constraints), holds(Constraint)).

value_of(Integer, Integer) :- integer(Integer), !.
value_of(abs(X), Value) :- !, value_of(X, A), Value is abs(A).
value_of(Expression, Value) :-
    Expression =.. [Name, X, Y],
    value_of(X, A),
    value_of(Y, B),
    (   Name == dist -> Value is abs(A - B)
    ;   Name == (/) -> B =\= 0, A mod B =:= 0, Value is A // B
    ;   Name == (^) -> ( B >= 0 ; abs(A) =:= 1 ), Value is A ^ abs(B)
    ;   Name == (<<), B < 0 -> Value is A >> -B
    ;   Name == (>>), B < 0 -> Value is A << -B
    ;   ( B =\= 0 ; \+ memberchk(Name, [//, div, mod, rem]) ),
        Known =.. [Name, A, B],
        Value is Known
    ),
    !.

truth(Formula, Truth) :- ( holds(Formula) -> Truth = 1 ; Truth = 0 ).

test(Name, Test) :-
    memberchk(Name-Test, [(#=)-(=:=), (#\=)-(=\=), (#<)-(<), (#=<)-(=<), (#>)-(>), (#>=)-(>=),
                          '#=#'-(=:=), '#\\=#'-(=\=), '#<#'-(<)]).

% The truth of a connective for 0 0, 0 1, 1 0 and 1 1.
truth_table(Name, Table) :-
    memberchk(Name-Table, [(#\/)-[0,1,1,1], (#/\)-[0,0,0,1], (#==>)-[1,1,0,1], (#<==)-[1,0,1,1],
                           (#<==>)-[1,0,0,1], (#<=>)-[1,0,0,1], (#\)-[0,1,1,0], '##'-[0,1,1,0],
                           '#\\==>'-[0,0,1,0], '#\\/\\'-[1,1,1,0], '#\\\\/'-[1,0,0,0]]).

holds(Integer) :- integer(Integer), !, Integer =:= 1.
holds(Formula) :-
    Formula =.. [Name, Left, Right],
    test(Name, Test),
    !,
    value_of(Left, A), value_of(Right, B), call(Test, A, B).
holds(Formula) :-
    Formula =.. [Name, Left, Right],
    truth_table(Name, Table),
    !,
    truth(Left, A), truth(Right, B), Row is 2 * A + B, nth0(Row, Table, 1).
holds(#\ Formula) :- \+ holds(Formula).
holds(X = X).
holds(X in Low..High \/ Other) :- ( between(Low, High, X) ; X =:= Other ).
holds(all_different(Values)) :- is_set(Values).
holds(all_distinct(Values)) :- is_set(Values).
holds(fd_all_different(Values)) :- is_set(Values).
holds(sum(Values, Name, Total)) :- sum_list(Values, Sum), stands(Sum, Name, Total).
holds(scalar_product(Factors, Values, Name, Total)) :-
    foldl([Factor, Value, Before, After]>>(After is Before + Factor * Value), Factors, Values, 0, Sum),
    stands(Sum, Name, Total).
holds(element(Index, Values, X)) :- Index > 0, nth1(Index, Values, X).
holds(fd_element_var(Index, Values, X)) :- holds(element(Index, Values, X)).
holds(tuples_in([Tuple], Rows)) :- memberchk(Tuple, Rows).
holds(count(Value, Values, Name, Total)) :-
    aggregate_all(count, member(Value, Values), Count), stands(Count, Name, Total).
holds(circuit(Successors)) :-
    foldl(follow(Successors), Successors, Visited, 1, 1), is_set(Visited).
holds(lex_chain([Left, Right])) :- Left @=< Right.
holds(fd_atmost(Count, Values, Value)) :- holds(count(Value, Values, #=<, Count)).
holds(fd_atleast(Count, Values, Value)) :- holds(count(Value, Values, #>=, Count)).
holds(fd_exactly(Count, Values, Value)) :- holds(count(Value, Values, #=, Count)).
holds(fd_at_least_one(Formulas)) :- true_count(Formulas, Count), Count >= 1.
holds(fd_at_most_one(Formulas)) :- true_count(Formulas, Count), Count =< 1.
holds(fd_only_one(Formulas)) :- true_count(Formulas, 1).
holds(fd_cardinality(Formulas, Count)) :- true_count(Formulas, Count).
holds(fd_reified_in(X, Low, High, Truth)) :- ( between(Low, High, X) -> Truth = 1 ; Truth = 0 ).

stands(Value, Name, Other) :- test(Name, Test), call(Test, Value, Other).
true_count(Formulas, Count) :- maplist(truth, Formulas, Truths), sum_list(Truths, Count).
follow(Successors, _, Next, Node, Next) :- Node > 0, nth1(Node, Successors, Next).
