% GNU Prolog's finite-domain predicates. Their variables are never negative.

:- module(fd,
          [ (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2,
            (#=#)/2, (#\=#)/2, (#<#)/2, (#=<#)/2, (#>#)/2, (#>=#)/2,
            (#\)/1, (#<=>)/2, (#\<=>)/2, (##)/2, (#==>)/2, (#\==>)/2,
            (#/\)/2, (#\/\)/2, (#\/)/2, (#\\/)/2,
            fd_domain/3, fd_domain/2, fd_domain_bool/1, fd_prime/1, fd_not_prime/1,
            fd_reified_in/4, fd_cardinality/2, fd_cardinality/3,
            fd_at_least_one/1, fd_at_most_one/1, fd_only_one/1,
            fd_all_different/1, fd_element/3, fd_element_var/3,
            fd_atmost/3, fd_atleast/3, fd_exactly/3, fd_relation/2, fd_relationc/2, fd_tell/1,
            fd_min/2, fd_max/2, fd_size/2, fd_dom/2,
            non_fd_var/1, generic_var/1, non_generic_var/1,
            fd_max_integer/1, fd_vector_max/1, fd_set_vector_max/1,
            fd_has_extra_cstr/1, fd_has_vector/1, fd_use_vector/1,
            fd_labeling/1, fd_labeling/2, fd_labelingff/1, fd_minimize/2, fd_maximize/2
          ]).

:- op(750, xfy, [#<=>, #\<=>]).
:- op(740, xfy, [#==>, #\==>]).
:- op(730, xfy, ##).
:- op(730, yfx, [#\/, #\\/]).
:- op(720, yfx, [#/\, #\/\]).
:- op(710, fy, #\).
:- op(700, xfx, [#=, #\=, #<, #=<, #>, #>=, #=#, #\=#, #<#, #=<#, #>#, #>=#]).

:- meta_predicate
    fd_minimize(0, ?),
    fd_maximize(0, ?).

%! ?Left #= ?Right
%! ?Left #\= ?Right
%! ?Left #< ?Right
%! ?Left #=< ?Right
%! ?Left #> ?Right
%! ?Left #>= ?Right
%  The comparisons of arithmetic expressions. They move bounds.
Left #= Right :- '$fd_post'(gnu, Left #= Right).
Left #\= Right :- '$fd_post'(gnu, Left #\= Right).
Left #< Right :- '$fd_post'(gnu, Left #< Right).
Left #=< Right :- '$fd_post'(gnu, Left #=< Right).
Left #> Right :- '$fd_post'(gnu, Left #> Right).
Left #>= Right :- '$fd_post'(gnu, Left #>= Right).

%! ?Left #=# ?Right
%! ?Left #\=# ?Right
%! ?Left #<# ?Right
%! ?Left #=<# ?Right
%! ?Left #># ?Right
%! ?Left #>=# ?Right
%  The same comparisons, which also remove values between the bounds.
Left #=# Right :- '$fd_post'(gnu, Left #=# Right).
Left #\=# Right :- '$fd_post'(gnu, Left #\=# Right).
Left #<# Right :- '$fd_post'(gnu, Left #<# Right).
Left #=<# Right :- '$fd_post'(gnu, Left #=<# Right).
Left #># Right :- '$fd_post'(gnu, Left #># Right).
Left #>=# Right :- '$fd_post'(gnu, Left #>=# Right).

%! #\ ?Formula
%! ?Left #<=> ?Right
%! ?Left #\<=> ?Right
%! ?Left ## ?Right
%! ?Left #==> ?Right
%! ?Left #\==> ?Right
%! ?Left #/\ ?Right
%! ?Left #\/\ ?Right
%! ?Left #\/ ?Right
%! ?Left #\\/ ?Right
%  The connectives, on Boolean variables and comparisons.
#\ Formula :- '$fd_post'(gnu, #\ Formula).
Left #<=> Right :- '$fd_post'(gnu, Left #<=> Right).
Left #\<=> Right :- '$fd_post'(gnu, Left #\<=> Right).
Left ## Right :- '$fd_post'(gnu, Left ## Right).
Left #==> Right :- '$fd_post'(gnu, Left #==> Right).
Left #\==> Right :- '$fd_post'(gnu, Left #\==> Right).
Left #/\ Right :- '$fd_post'(gnu, Left #/\ Right).
Left #\/\ Right :- '$fd_post'(gnu, Left #\/\ Right).
Left #\/ Right :- '$fd_post'(gnu, Left #\/ Right).
Left #\\/ Right :- '$fd_post'(gnu, Left #\\/ Right).

%! fd_domain(?Variables, +Min, +Max)
%  Each of Variables, a list or one variable, is between Min and Max.
fd_domain(Variables, Min, Max) :- '$fd_post'(gnu, fd_domain(Variables, Min, Max)).

%! fd_domain(?Variables, +Values)
%  Each of Variables is one of Values.
fd_domain(Variables, Values) :- '$fd_post'(gnu, fd_domain(Variables, Values)).

%! fd_reified_in(?X, +Min, +Max, ?Truth)
%  Truth is 1 if X is between Min and Max, else 0.
fd_reified_in(X, Min, Max, Truth) :- '$fd_post'(gnu, fd_reified_in(X, Min, Max, Truth)).

%! fd_cardinality(+Formulas, ?Count)
%  Count of Formulas hold.
fd_cardinality(Formulas, Count) :- '$fd_post'(gnu, fd_cardinality(Formulas, Count)).

%! fd_at_least_one(+Formulas)
%  At least one of Formulas holds.
fd_at_least_one(Formulas) :- '$fd_post'(gnu, fd_at_least_one(Formulas)).

%! fd_at_most_one(+Formulas)
%  At most one of Formulas holds.
fd_at_most_one(Formulas) :- '$fd_post'(gnu, fd_at_most_one(Formulas)).

%! fd_only_one(+Formulas)
%  Exactly one of Formulas holds.
fd_only_one(Formulas) :- '$fd_post'(gnu, fd_only_one(Formulas)).

%! fd_all_different(+Variables)
%  No two of Variables are equal.
fd_all_different(Variables) :- '$fd_post'(gnu, fd_all_different(Variables)).

%! fd_element(?Index, +Integers, ?X)
%  X is the element of Integers at Index, counted from 1.
fd_element(Index, Integers, X) :- '$fd_post'(gnu, fd_element(Index, Integers, X)).

%! fd_element_var(?Index, +Variables, ?X)
%  X is the element of Variables at Index, counted from 1.
fd_element_var(Index, Variables, X) :- '$fd_post'(gnu, fd_element_var(Index, Variables, X)).

%! fd_atmost(+Count, +Variables, +Value)
%  At most Count of Variables equal Value.
fd_atmost(Count, Variables, Value) :- '$fd_post'(gnu, fd_atmost(Count, Variables, Value)).

%! fd_atleast(+Count, +Variables, +Value)
%  At least Count of Variables equal Value.
fd_atleast(Count, Variables, Value) :- '$fd_post'(gnu, fd_atleast(Count, Variables, Value)).

%! fd_exactly(+Count, +Variables, +Value)
%  Exactly Count of Variables equal Value.
fd_exactly(Count, Variables, Value) :- '$fd_post'(gnu, fd_exactly(Count, Variables, Value)).

%! fd_relation(+Rows, ?Variables)
%  The list Variables is one of Rows.
fd_relation(Rows, Variables) :- '$fd_post'(gnu, fd_relation(Rows, Variables)).

%! fd_min(+X, ?Min)
%  Min is the least value that X may take.
fd_min(X, Min) :- '$fd_ask'(gnu, fd_min(X, Min)).

%! fd_max(+X, ?Max)
%  Max is the greatest value that X may take.
fd_max(X, Max) :- '$fd_ask'(gnu, fd_max(X, Max)).

%! fd_size(+X, ?Size)
%  X may take Size values.
fd_size(X, Size) :- '$fd_ask'(gnu, fd_size(X, Size)).

%! fd_dom(+X, ?Values)
%  Values lists the values that X may take.
fd_dom(X, Values) :- '$fd_ask'(gnu, fd_dom(X, Values)).

%! fd_domain_bool(?Variables)
%  Each of Variables is 0 or 1.
fd_domain_bool(Variables) :-
    fd_domain(Variables, 0, 1).

%! fd_cardinality(+Min, +Formulas, +Max)
%  Between Min and Max of Formulas hold.
fd_cardinality(Min, Formulas, Max) :-
    fd_domain(Count, Min, Max),
    fd_cardinality(Formulas, Count).

%! fd_relationc(+Columns, ?Variables)
%  As fd_relation/2, with the table given by columns.
fd_relationc(Columns, Variables) :-
    must_be(list(list), Columns),
    transpose(Columns, Rows),
    fd_relation(Rows, Variables).

%! fd_prime(?X)
%  X is a prime, no greater than fd_vector_max/1 unless it is already known.
fd_prime(X) :-
    primality(X, true).

%! fd_not_prime(?X)
%  X is not a prime, and no greater than fd_vector_max/1 unless it is already known.
fd_not_prime(X) :-
    primality(X, false).

primality(X, Truth) :-
    (   integer(X)
    ->  X >= 0,
        is_prime(X, Truth)
    ;   fd_vector_max(Max),
        findall(Value, ( between(0, Max, Value), is_prime(Value, Truth) ), Values),
        fd_domain([X], Values)
    ).

is_prime(Number, Truth) :-
    (   Number > 1, has_no_factor(Number, 2)
    ->  Truth = true
    ;   Truth = false
    ).

has_no_factor(Number, Factor) :-
    (   Factor * Factor > Number
    ->  true
    ;   Number mod Factor =\= 0,
        Next is Factor + 1,
        has_no_factor(Number, Next)
    ).

%! fd_tell(+Primitive)
%  Posts one of the solver's primitives by its GNU Prolog name, such as x_plus_c_eq_y(X, C, Y).
fd_tell(Primitive) :-
    must_be(callable, Primitive),
    (   primitive(Primitive, Constraint)
    ->  '$fd_post'(gnu, Constraint)
    ;   functor(Primitive, Name, Arity),
        throw(error(existence_error(fd_primitive, Name/Arity), fd_tell/1))
    ).

primitive(x_eq_y(X, Y), X #= Y).
primitive(x_neq_y(X, Y), X #\= Y).
primitive(x_lt_y(X, Y), X #< Y).
primitive(x_lte_y(X, Y), X #=< Y).
primitive(x_plus_c_eq_y(X, C, Y), X + C #= Y).
primitive(x_plus_c_neq_y(X, C, Y), X + C #\= Y).
primitive(x_plus_c_lte_y(X, C, Y), X + C #=< Y).
primitive(x_plus_c_gte_y(X, C, Y), X + C #>= Y).

%! non_fd_var(@Term)
%  Term is not a variable with a finite-domain constraint.
non_fd_var(Term) :-
    \+ fd_var(Term).

%! generic_var(@Term)
%  Term is a variable, with or without constraints.
generic_var(Term) :-
    var(Term).

%! non_generic_var(@Term)
%  Term is not a variable.
non_generic_var(Term) :-
    nonvar(Term).

%! fd_max_integer(?Max)
%  Max is where a domain without an upper bound ends, when it is labelled or asked about.
fd_max_integer(Max) :-
    integer_or_variable(Max, fd_max_integer/1),
    Max = 268435455.

%! fd_vector_max(?Max)
%  Max is the limit of fd_prime/1 and fd_not_prime/1. No other domain depends on it.
fd_vector_max(Max) :-
    integer_or_variable(Max, fd_vector_max/1),
    flag('$fd_vector_max', Set, Set),
    (   Set =:= 0
    ->  Max = 127
    ;   Max = Set
    ).

%! fd_set_vector_max(+Max)
%  Sets fd_vector_max/1 to Max, rounded up to one less than a multiple of 64.
fd_set_vector_max(Max) :-
    must_be(integer, Max),
    (   Max < 0
    ->  throw(error(domain_error(not_less_than_zero, Max), fd_set_vector_max/1))
    ;   flag('$fd_vector_max', _, Max \/ 63)
    ).

integer_or_variable(Term, Caller) :-
    (   nonvar(Term), \+ integer(Term)
    ->  throw(error(type_error(integer, Term), Caller))
    ;   true
    ).

%! fd_has_extra_cstr(+X)
%  Fails: no domain ever loses values for want of room.
fd_has_extra_cstr(X) :-
    fd_min(X, _),
    fail.

%! fd_has_vector(+X)
%  The domain of X has a hole.
fd_has_vector(X) :-
    fd_min(X, Min),
    fd_max(X, Max),
    fd_size(X, Size),
    Size =< Max - Min.

%! fd_use_vector(+X)
%  Only checks X, since the solver chooses how to store each domain.
fd_use_vector(X) :-
    fd_min(X, _).

%! fd_labeling(+Variables)
%  Gives Variables, a list or one variable, each of their solutions in turn, the least first.
fd_labeling(Variables) :-
    '$fd_label'(Variables, plan(fd_labeling/1, gnu, leftmost, leftmost, true, up, enum), _).

%! fd_labelingff(+Variables)
%  As fd_labeling/1, choosing each time the variable with the fewest values.
fd_labelingff(Variables) :-
    '$fd_label'(Variables, plan(fd_labelingff/1, gnu, fewest_values, leftmost, true, up, enum), _).

%! fd_labeling(+Variables, +Options)
%  Options are variable_method/1, value_method/1, reorder/1 and backtracks/1. The last of a kind wins.
fd_labeling(Variables, Options) :-
    must_be(list, Options),
    reverse(Options, Reversed),
    Chosen = chosen(Selection-Ties, Reorder, Order-Branching, Backtracks),
    Defaults = [variable_method(standard), reorder(true), value_method(min)],
    maplist(take_option(Chosen), Reversed),
    maplist(take_option(Chosen), Defaults),
    Plan = plan(fd_labeling/2, gnu, Selection, Ties, Reorder, Order, Branching),
    '$fd_label'(Variables, Plan, Backtracks).

% An option counts unless one of its kind has been taken.
take_option(Chosen, Option) :-
    (   \+ ground(Option), \+ subsumes_term(backtracks(_), Option)
    ->  throw(error(instantiation_error, fd_labeling/2))
    ;   labeling_option(Option, Choice)
    ->  ignore(Chosen = Choice)
    ;   throw(error(domain_error(fd_labeling_option, Option), fd_labeling/2))
    ).

labeling_option(variable_method(Name), chosen(Method, _, _, _)) :- variable_method(Name, Method).
labeling_option(reorder(Reorder), chosen(_, Reorder, _, _)) :- memberchk(Reorder, [true, false]).
labeling_option(value_method(Name), chosen(_, _, Method, _)) :- value_method(Name, Method).
labeling_option(backtracks(Count), chosen(_, _, _, Count)).

variable_method(standard, leftmost-leftmost).
variable_method(first_fail, fewest_values-leftmost).
variable_method(ff, fewest_values-leftmost).
variable_method(most_constrained, fewest_values-constrained).
variable_method(smallest, least_min-constrained).
variable_method(largest, greatest_max-constrained).
variable_method(max_regret, most_regret-constrained).
variable_method(random, random-leftmost).

value_method(min, up-enum).
value_method(max, down-enum).
value_method(middle, middle-enum).
value_method(bounds, ends-enum).
value_method(limits, ends-enum).
value_method(random, random-enum).
value_method(bisect, up-bisect_fully).

%! fd_minimize(:Goal, ?Cost)
%  Calls Goal again and again for a lower Cost, then gives its solutions with the lowest.
fd_minimize(Goal, Cost) :-
    Cost #>= 0,
    optimum(Goal, Cost, lower, none, Best),
    Cost = Best,
    call(Goal).

%! fd_maximize(:Goal, ?Profit)
%  Calls Goal again and again for a higher Profit, then gives its solutions with the highest.
fd_maximize(Goal, Profit) :-
    Profit #>= 0,
    optimum(Goal, Profit, higher, none, Best),
    Profit = Best,
    call(Goal).

:- meta_predicate
    optimum(0, ?, +, +, -),
    improvement(0, ?, +, +, -).

optimum(Goal, X, Direction, SoFar, Best) :-
    (   findall(Value, improvement(Goal, X, Direction, SoFar, Value), [Better])
    ->  optimum(Goal, X, Direction, Better, Best)
    ;   integer(SoFar),
        Best = SoFar
    ).

improvement(Goal, X, lower, SoFar, Value) :-
    (   SoFar == none -> true ; X #< SoFar ),
    once(Goal),
    fd_min(X, Value).
improvement(Goal, X, higher, SoFar, Value) :-
    (   SoFar == none -> true ; X #> SoFar ),
    once(Goal),
    fd_max(X, Value).
