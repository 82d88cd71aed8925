% Constraints on integers, as in SWI-Prolog and SICStus. A variable starts with all of them.

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==),
            op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=),
            op(740, yfx, #\/), op(730, yfx, #\), op(720, yfx, #/\), op(710, fy, #\),
            op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, #<), op(700, xfx, #=<),
            op(700, xfx, #>), op(700, xfx, #>=),
            op(700, xfx, in), op(700, xfx, ins), op(700, xfx, in_set), op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2,
            (#\)/1, (#\)/2, (#/\)/2, (#\/)/2, (#<==>)/2, (#==>)/2, (#<==)/2,
            (#<=>)/2, (#=>)/2, (#<=)/2,
            (in)/2, (ins)/2, domain/3,
            all_different/1, all_different/2, all_distinct/1, all_distinct/2,
            sum/3, scalar_product/4, count/4, element/3, tuples_in/2, circuit/1,
            global_cardinality/2, global_cardinality/3, minimum/2, maximum/2, assignment/2,
            chain/2, lex_chain/1, zcompare/3, serialized/2, disjoint2/1,
            cumulative/1, cumulative/2, automaton/3, automaton/8,
            indomain/1, label/1, labeling/2, minimize/2, maximize/2,
            fd_inf/2, fd_sup/2, fd_min/2, fd_max/2, fd_size/2, fd_dom/2, fd_degree/2,
            (in_set)/2, fd_set/2, is_fdset/1, empty_fdset/1, fdset_parts/4, empty_interval/2,
            fdset_interval/3, fdset_singleton/2, fdset_min/2, fdset_max/2, fdset_size/2,
            list_to_fdset/2, fdset_to_list/2, range_to_fdset/2, fdset_to_range/2,
            fdset_add_element/3, fdset_del_element/3, fdset_disjoint/2, fdset_intersect/2,
            fdset_intersection/3, fdset_member/2, fdset_eq/2, fdset_subset/2,
            fdset_subtract/3, fdset_union/2, fdset_union/3, fdset_complement/2
          ]).

:- meta_predicate
    minimize(0, ?),
    maximize(0, ?),
    optimum(0, ?, +, +, -).

% Arithmetic on integers that are already known

% Where it is called, a comparison becomes ordinary arithmetic behind tests of its variables.
user:goal_expansion(Goal, Expansion) :-
    compound(Goal),
    Goal =.. [Name, Left, Right],
    arithmetic_test(Name, Test),
    term_variables(Goal, Variables),
    \+ length_exceeds(Variables, 8),
    Comparison =.. [Test, Left, Right],
    guarded(Left-Right, true, Comparison, Checking),
    findall(Variables-Branch, solving_branch(Goal, Branch), Solving),
    foldl(add_branch(Variables), Solving, ( Checking ; '$fd_post'(clpfd, Goal) ), Expansion).

arithmetic_test(#=, =:=).
arithmetic_test(#\=, =\=).
arithmetic_test(#<, <).
arithmetic_test(#=<, =<).
arithmetic_test(#>, >).
arithmetic_test(#>=, >=).

length_exceeds(List, Most) :-
    length(List, Length),
    Length > Most.

add_branch(Variables, Variables-Branch, Others, ( Branch ; Others )).

solving_branch(Left #= Right, Branch) :-
    ( solved(Left, Right, Unknown, Value) ; solved(Right, Left, Unknown, Value) ),
    var(Unknown),
    term_variables(Value, Known),
    \+ ( member(Variable, Known), Variable == Unknown ),
    guarded(Value, var(Unknown), Unknown is Value, Branch).

solved(Unknown, Value, Unknown, Value).
solved(Sum, Total, Unknown, Value) :-
    nonvar(Sum),
    \+ compound(Total),
    (   Sum = Unknown + Step, integer(Step)
    ->  Value = Total - Step
    ;   Sum = Unknown - Step, integer(Step)
    ->  Value = Total + Step
    ).

% The branch runs Goal if Test holds and is/2 is sure to agree with the solver on Expression.
guarded(Expression, Test, Goal, ( Condition -> Goal )) :-
    phrase(preconditions(Expression), Preconditions),
    term_variables(Expression, Variables),
    foldl(and_integer, Variables, Test, Typed),
    foldl(and, Preconditions, Typed, Condition).

and_integer(Variable, Before, Both) :-
    and(integer(Variable), Before, Both).

and(Test, Before, Both) :-
    (   Before == true
    ->  Both = Test
    ;   Both = ( Before, Test )
    ).

preconditions(Leaf) --> { var(Leaf) ; integer(Leaf) }, !.
preconditions(-X) --> !, preconditions(X).
preconditions(abs(X)) --> !, preconditions(X).
preconditions(Expression) -->
    { compound(Expression), Expression =.. [Name, X, Y] },
    preconditions(X),
    preconditions(Y),
    (   { memberchk(Name, [+, -, *, min, max, /\, \/, xor]) } -> []
    ;   { memberchk(Name, [//, div, mod, rem]) } -> ( { integer(Y), Y =\= 0 } -> [] ; [Y =\= 0] )
    ;   { memberchk(Name, [^, <<, >>]) } -> ( { integer(Y), Y >= 0 } -> [] ; [Y >= 0] )
    ).

% Constraints that the solver takes as they are

%! ?Left #= ?Right
%! ?Left #\= ?Right
%! ?Left #< ?Right
%! ?Left #=< ?Right
%! ?Left #> ?Right
%! ?Left #>= ?Right
%  The comparisons of arithmetic expressions.
Left #= Right :- '$fd_post'(clpfd, Left #= Right).
Left #\= Right :- '$fd_post'(clpfd, Left #\= Right).
Left #< Right :- '$fd_post'(clpfd, Left #< Right).
Left #=< Right :- '$fd_post'(clpfd, Left #=< Right).
Left #> Right :- '$fd_post'(clpfd, Left #> Right).
Left #>= Right :- '$fd_post'(clpfd, Left #>= Right).

%! #\ ?Formula
%! ?Left #\ ?Right
%! ?Left #/\ ?Right
%! ?Left #\/ ?Right
%! ?Left #<==> ?Right
%! ?Left #==> ?Right
%! ?Left #<== ?Right
%! ?Left #<=> ?Right
%! ?Left #=> ?Right
%! ?Left #<= ?Right
%  The connectives, on Boolean variables, comparisons and in/2. The last three are SICStus's.
#\ Formula :- '$fd_post'(clpfd, #\ Formula).
Left #\ Right :- '$fd_post'(clpfd, Left #\ Right).
Left #/\ Right :- '$fd_post'(clpfd, Left #/\ Right).
Left #\/ Right :- '$fd_post'(clpfd, Left #\/ Right).
Left #<==> Right :- '$fd_post'(clpfd, Left #<==> Right).
Left #==> Right :- '$fd_post'(clpfd, Left #==> Right).
Left #<== Right :- '$fd_post'(clpfd, Left #<== Right).
Left #<=> Right :- '$fd_post'(clpfd, Left #<=> Right).
Left #=> Right :- '$fd_post'(clpfd, Left #=> Right).
Left #<= Right :- '$fd_post'(clpfd, Left #<= Right).

%! ?X in +Domain
%  X is in Domain: an integer, Min..Max with inf and sup for no bound, or a union by \/.
X in Domain :- '$fd_post'(clpfd, X in Domain).

%! +Variables ins +Domain
%  Each of Variables is in Domain.
Variables ins Domain :- '$fd_post'(clpfd, Variables ins Domain).

%! all_different(+Variables)
%  No two of Variables are equal. Removes a value once a variable has taken it.
all_different(Variables) :- '$fd_post'(clpfd, all_different(Variables)).

%! all_distinct(+Variables)
%  No two of Variables are equal. Removes every value that no solution uses.
all_distinct(Variables) :- '$fd_post'(clpfd, all_distinct(Variables)).

%! sum(+Variables, +Comparison, ?Total)
%  The sum of Variables stands in Comparison, such as #=, to Total.
sum(Variables, Comparison, Total) :- '$fd_post'(clpfd, sum(Variables, Comparison, Total)).

%! scalar_product(+Factors, +Variables, +Comparison, ?Total)
%  As sum/3, with each variable multiplied by its integer in Factors.
scalar_product(Factors, Variables, Comparison, Total) :-
    '$fd_post'(clpfd, scalar_product(Factors, Variables, Comparison, Total)).

%! count(+Value, +Variables, +Comparison, ?Count)
%  The number of Variables that equal Value stands in Comparison to Count.
count(Value, Variables, Comparison, Count) :-
    '$fd_post'(clpfd, count(Value, Variables, Comparison, Count)).

%! element(?Index, +Variables, ?X)
%  X is the element of Variables at Index, counted from 1.
element(Index, Variables, X) :- '$fd_post'(clpfd, element(Index, Variables, X)).

%! circuit(+Successors)
%  Going from each position to the one that Successors gives makes one cycle through all.
circuit(Successors) :- '$fd_post'(clpfd, circuit(Successors)).

%! fd_inf(+X, -Min)
%  Min is the least value that X may take, or inf.
fd_inf(X, Min) :- '$fd_ask'(clpfd, fd_inf(X, Min)).

%! fd_sup(+X, -Max)
%  Max is the greatest value that X may take, or sup.
fd_sup(X, Max) :- '$fd_ask'(clpfd, fd_sup(X, Max)).

%! fd_min(+X, -Min)
%  SICStus's name for fd_inf/2.
fd_min(X, Min) :- '$fd_ask'(clpfd, fd_min(X, Min)).

%! fd_max(+X, -Max)
%  SICStus's name for fd_sup/2.
fd_max(X, Max) :- '$fd_ask'(clpfd, fd_max(X, Max)).

%! fd_size(+X, -Size)
%  X may take Size values; sup if they are infinitely many.
fd_size(X, Size) :- '$fd_ask'(clpfd, fd_size(X, Size)).

%! fd_dom(+X, -Domain)
%  Domain holds the values that X may take.
fd_dom(X, Domain) :- '$fd_ask'(clpfd, fd_dom(X, Domain)).

%! fd_degree(+X, -Degree)
%  Degree constraints are waiting on X.
fd_degree(X, Degree) :- '$fd_ask'(clpfd, fd_degree(X, Degree)).

% Constraints made of others

%! domain(+Variables, +Min, +Max)
%  Each of Variables is between Min and Max.
domain(Variables, Min, Max) :-
    Variables ins Min..Max.

%! all_different(+Variables, +Options)
%  As all_different/1. SICStus's options only tune propagation, and are ignored.
all_different(Variables, _) :-
    all_different(Variables).

%! all_distinct(+Variables, +Options)
%  As all_distinct/1.
all_distinct(Variables, _) :-
    all_distinct(Variables).

%! tuples_in(+Tuples, +Rows)
%  Each list in Tuples is one of Rows.
tuples_in(Tuples, Rows) :-
    must_be(list, Tuples),
    maplist(tuple_in(Rows), Tuples).

tuple_in(Rows, Tuple) :-
    '$fd_post'(clpfd, tuples_in([Tuple], Rows)).

%! global_cardinality(+Variables, +Pairs)
%  Each of Variables is a key of Pairs, and for each Key-Count, Count of them equal Key.
global_cardinality(Variables, Pairs) :-
    global_cardinality(Variables, Pairs, []).

%! global_cardinality(+Variables, +Pairs, +Options)
%  With cost(Cost, Matrix), Cost sums the entries of Matrix for each variable and its key.
global_cardinality(Variables, Pairs, Options) :-
    must_be(list(pair), Pairs),
    must_be(list, Options),
    pairs_keys_values(Pairs, Keys, Counts),
    list_to_fdset(Keys, Set),
    (   fdset_size(Set, Size), length(Keys, Size)
    ->  maplist(in_set_of(Set), Variables)
    ;   domain_error(gcc_unique_key_pairs, Pairs)
    ),
    maplist(occurrences(Variables), Keys, Counts),
    length(Variables, Length),
    sum(Counts, #=, Length),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  maplist(key_cost(Keys), Variables, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   true
    ).

in_set_of(Set, X) :-
    X in_set Set.

occurrences(Variables, Key, Count) :-
    count(Key, Variables, #=, Count).

key_cost(Keys, X, Row, Cost) :-
    transpose([Keys, Row], Rows),
    tuple_in(Rows, [X, Cost]).

%! minimum(?Least, +Variables)
%  Least is the least of Variables.
minimum(Least, [First|Others]) :-
    foldl(extreme(min), Others, First, Expression),
    Least #= Expression.

%! maximum(?Greatest, +Variables)
%  Greatest is the greatest of Variables.
maximum(Greatest, [First|Others]) :-
    foldl(extreme(max), Others, First, Expression),
    Greatest #= Expression.

extreme(Name, X, Before, Expression) :-
    Expression =.. [Name, Before, X].

%! assignment(+Permutation, +Inverse)
%  The two lists are permutations of 1..N, each the inverse of the other.
assignment(Permutation, Inverse) :-
    same_length(Permutation, Inverse),
    all_distinct(Permutation),
    foldl(inverted(Inverse), Permutation, 1, _),
    foldl(inverted(Permutation), Inverse, 1, _).

inverted(Inverse, X, Position, Next) :-
    element(X, Inverse, Position),
    Next is Position + 1.

%! chain(+Variables, +Comparison)
%  Each of Variables stands in Comparison to the next.
chain(Variables, Comparison) :-
    must_be(list, Variables),
    must_be(ground, Comparison),
    (   \+ memberchk(Comparison, [#=, #<, #=<, #>, #>=])
    ->  domain_error(chain_relation, Comparison)
    ;   Variables = [First|Others]
    ->  foldl(link(Comparison), Others, First, _)
    ;   true
    ).

link(Comparison, Next, Previous, Next) :-
    Goal =.. [Comparison, Previous, Next],
    '$fd_post'(clpfd, Goal).

%! lex_chain(+Lists)
%  Lists, all of one length, are in lexicographic order.
lex_chain(Lists) :-
    must_be(list(list), Lists),
    (   Lists = [First|Others]
    ->  foldl(lex_link, Others, First, _)
    ;   true
    ).

lex_link(Next, Previous, Next) :-
    foldl(lex_step, Previous, Next, 1, _).

lex_step(X, Y, WasTied, IsTied) :-
    WasTied #==> X #=< Y,
    IsTied #<==> WasTied #/\ X #= Y.

%! zcompare(?Order, ?X, ?Y)
%  Order is <, = or >, as the integer X stands to Y.
zcompare(Order, X, Y) :-
    (   integer(X), integer(Y)
    ->  compare(Order, X, Y)
    ;   nonvar(Order)
    ->  must_be(oneof([<, =, >]), Order),
        order_sign(Order, _, Comparison),
        link(Comparison, Y, X, _)
    ;   X == Y
    ->  Order = (=)
    ;   Less #<==> X #< Y,
        Same #<==> X #= Y,
        Greater #<==> X #> Y,
        Less + Same + Greater #= 1,
        Sign #= Greater - Less,
        when(( nonvar(Order) ; nonvar(Sign) ), signed(Order, Sign))
    ).

signed(Order, Sign) :-
    once(order_sign(Order, Sign, _)).

order_sign(<, -1, #<).
order_sign(=, 0, #=).
order_sign(>, 1, #>).

%! serialized(+Starts, +Durations)
%  No two of the tasks overlap.
serialized(Starts, Durations) :-
    pairs_keys_values(Tasks, Starts, Durations),
    each_pair(Tasks, apart).

apart(Start1-Duration1, Start2-Duration2) :-
    Start1 + Duration1 #=< Start2 #\/ Start2 + Duration2 #=< Start1.

:- meta_predicate each_pair(+, 2).

each_pair([], _).
each_pair([First|Others], Relation) :-
    maplist(call(Relation, First), Others),
    each_pair(Others, Relation).

%! disjoint2(+Rectangles)
%  No two of Rectangles, each a term with the arguments X, Width, Y and Height, overlap.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    each_pair(Rectangles, side_by_side).

side_by_side(First, Second) :-
    First =.. [_, X1, Width1, Y1, Height1|_],
    Second =.. [_, X2, Width2, Y2, Height2|_],
    X1 + Width1 #=< X2 #\/ X2 + Width2 #=< X1 #\/ Y1 + Height1 #=< Y2 #\/ Y2 + Height2 #=< Y1.

%! cumulative(+Tasks)
%  As cumulative/2, with a limit of 1.
cumulative(Tasks) :-
    cumulative(Tasks, []).

%! cumulative(+Tasks, +Options)
%  At no time do the tasks, each task(Start, Duration, End, Use, Name), use more than limit(Limit).
cumulative(Tasks, Options) :-
    must_be(list, Tasks),
    must_be(list, Options),
    (   memberchk(limit(Limit), Options) -> true ; Limit = 1 ),
    maplist(task_times, Tasks, Starts, Ends),
    % The load peaks where a task starts, but fixed times prune more, if they are few.
    (   minimum(First, Starts), fd_inf(First, From), integer(From),
        maximum(Last, Ends), fd_sup(Last, To), integer(To),
        length(Tasks, Count), (To - From) * Count =< 20000
    ->  numlist(From, To, Times)
    ;   Times = Starts
    ),
    maplist(within_limit(Tasks, Limit), Times).

task_times(task(Start, Duration, End, Use, _), Start, End) :-
    [Duration, Use] ins 0..sup,
    End #= Start + Duration.

within_limit(Tasks, Limit, Time) :-
    foldl(add_load(Time), Tasks, 0, Load),
    Load #=< Limit.

add_load(Time, task(Start, _, End, Use, _), Load, Load + Use * Running) :-
    Running #<==> Start #=< Time #/\ Time #< End.

%! automaton(+Symbols, +Nodes, +Arcs)
%  Symbols lead along Arcs, each arc(From, Symbol, To), from a source(Node) to a sink(Node).
automaton(Symbols, Nodes, Arcs) :-
    automaton(Symbols, _, Symbols, Nodes, Arcs, [], [], _).

%! automaton(?Items, ?Template, +Symbols, +Nodes, +Arcs, +Counters, +Initial, ?Final)
%  An arc(From, Symbol, To, Expressions) also sets Counters, reading its item as Template.
automaton(Items, Template, Symbols, Nodes, Arcs, Counters, Initial, Final) :-
    maplist(must_be(list), [Symbols, Nodes, Arcs, Counters]),
    (   var(Items) -> Items = Symbols ; true ),
    findall(Node, named_node(Nodes, Arcs, Node), Named),
    sort(Named, States),
    findall([Number, From, Symbol, To], arc_row(Arcs, States, Number, From, Symbol, To), Rows),
    state_among(source, Nodes, States, First),
    state_among(sink, Nodes, States, Last),
    foldl(transition(Rows, Template-Counters-Arcs), Items, Symbols, First-Initial, Last-Final).

named_node(Nodes, _, Node) :-
    member(Marked, Nodes),
    arg(1, Marked, Node).
named_node(_, Arcs, Node) :-
    member(Arc, Arcs),
    ( arg(1, Arc, Node) ; arg(3, Arc, Node) ).

arc_row(Arcs, States, Number, From, Symbol, To) :-
    nth1(Number, Arcs, Arc),
    Arc =.. [arc, FromNode, Symbol, ToNode|_],
    nth1(From, States, FromNode),
    nth1(To, States, ToNode).

state_among(Kind, Nodes, States, State) :-
    Marked =.. [Kind, Node],
    findall(Number, ( member(Marked, Nodes), nth1(Number, States, Node) ), Numbers),
    list_to_fdset(Numbers, Set),
    State in_set Set.

transition(Rows, Rules, Item, Symbol, From-Before, To-After) :-
    tuple_in(Rows, [Taken, From, Symbol, To]),
    copy_term(Rules, Item-Before-Arcs),
    same_length(Before, After),
    foldl(update_counters(Taken, Before, After), Arcs, 1, _).

update_counters(Taken, Before, After, Arc, Number, Next) :-
    (   Arc = arc(_, _, _, Expressions) -> true ; Expressions = Before ),
    maplist(update_counter(Taken #= Number), After, Expressions),
    Next is Number + 1.

update_counter(Condition, Counter, Expression) :-
    Condition #==> Counter #= Expression.

% Search

%! indomain(?X)
%  Gives X each of its values in turn, the least first.
indomain(X) :-
    '$fd_label'([X], plan(indomain/1, clpfd, leftmost, leftmost, false, up, step), _).

%! label(+Variables)
%  As labeling/2 without options.
label(Variables) :-
    '$fd_label'(Variables, plan(label/1, clpfd, leftmost, leftmost, false, up, step), _).

%! labeling(+Options, +Variables)
%  Gives Variables, whose domains are finite, each of their solutions in turn.
labeling(Options, Variables) :-
    must_be(list, Options),
    Choices = choices(_, _, _, _),
    foldl(labeling_option(Options, Choices), Options, Objectives, []),
    Choices = choices(Selection-Ties, Order, Branching, Backtracks),
    maplist(default, [Selection, Ties, Order, Branching], [leftmost, leftmost, up, step]),
    Plan = plan(labeling/2, clpfd, Selection, Ties, false, Order, Branching),
    optimised(Objectives, search(Variables, Plan, Backtracks)).

default(Choice, Default) :-
    (   var(Choice) -> Choice = Default ; true ).

labeling_option(Options, Choices, Option, Objectives, Others) :-
    must_be(nonvar, Option),
    (   objective(Option, _, _, _)
    ->  Objectives = [Option|Others]
    ;   choice(Option, Chosen)
    ->  (   Choices = Chosen -> true ; domain_error(consistent_labeling_options, Options) ),
        Objectives = Others
    ;   domain_error(labeling_option, Option)
    ).

choice(Option, choices(Selection, _, _, _)) :- selection(Option, Selection).
choice(up, choices(_, up, _, _)).
choice(down, choices(_, down, _, _)).
choice(middle, choices(_, middle, _, _)).
choice(median, choices(_, middle, _, _)).
choice(step, choices(_, _, step, _)).
choice(enum, choices(_, _, enum, _)).
choice(bisect, choices(_, _, bisect, _)).
choice(backtracks(Count), choices(_, _, _, Count)).
choice(all, _).
choice(satisfy, _).

selection(leftmost, leftmost-leftmost).
selection(input_order, leftmost-leftmost).
selection(ff, fewest_values-leftmost).
selection(first_fail, fewest_values-leftmost).
selection(anti_first_fail, most_values-leftmost).
selection(ffc, fewest_values-constrained).
selection(most_constrained, fewest_values-constrained).
selection(occurrence, leftmost-constrained).
selection(min, least_min-leftmost).
selection(smallest, least_min-leftmost).
selection(max, greatest_max-leftmost).
selection(largest, greatest_max-leftmost).
selection(max_regret, most_regret-leftmost).

objective(min(Expression), Expression, #<, every).
objective(max(Expression), Expression, #>, every).
objective(minimize(Expression), Expression, #<, best).
objective(maximize(Expression), Expression, #>, best).

optimised([], search(Variables, Plan, Backtracks)) :-
    '$fd_label'(Variables, Plan, Backtracks).
optimised([Objective|Objectives], Search) :-
    objective(Objective, Expression, Better, Wanted),
    Value #= Expression,
    (   Wanted == best
    ->  optimum(optimised([], Search), Value, Better, none, Value),
        once(optimised(Objectives, Search))
    ;   best_first(Search, Value, Better),
        optimised(Objectives, Search)
    ).

best_first(Search, Value, Better) :-
    optimum(optimised([], Search), Value, Better, none, Best),
    (   Value = Best
    ;   link(Better, Value, Best, _),
        best_first(Search, Value, Better)
    ).

optimum(Goal, Value, Better, SoFar, Best) :-
    (   findall(Value, ( improves(Better, Value, SoFar), once(Goal) ), [Found])
    ->  must_be(integer, Found),
        optimum(Goal, Value, Better, Found, Best)
    ;   integer(SoFar),
        Best = SoFar
    ).

improves(Better, Value, SoFar) :-
    (   SoFar == none -> true ; link(Better, SoFar, Value, _) ).

%! minimize(:Goal, ?Cost)
%  The first solution of Goal among those with the lowest Cost.
minimize(Goal, Cost) :-
    optimum(Goal, Cost, #<, none, Cost),
    once(Goal).

%! maximize(:Goal, ?Profit)
%  The first solution of Goal among those with the highest Profit.
maximize(Goal, Profit) :-
    optimum(Goal, Profit, #>, none, Profit),
    once(Goal).

% Sets of integers. Each is a domain in its shortest form, and the empty one is 1..0.

X in_set Set :- X in Set.
fd_set(X, Set) :- fd_dom(X, Set).
range_to_fdset(Domain, Set) :- '$fd_normal_domain'(Domain, Set).
fdset_to_range(Set, Set).
empty_fdset(1..0).
is_fdset(Set) :- ground(Set), catch(range_to_fdset(Set, Set), error(_, _), fail).
empty_interval(Min, Max) :- range_to_fdset(Min..Max, 1..0).
fdset_singleton(X..X, X).
fdset_eq(Set, Set).
fdset_min(Set, Min) :- X in Set, fd_inf(X, Min).
fdset_max(Set, Max) :- X in Set, fd_sup(X, Max).
fdset_size(Set, Size) :- ( X in Set -> fd_size(X, Size) ; Size = 0 ).
fdset_member(X, Set) :- X in Set, indomain(X).
fdset_to_list(Set, List) :- findall(X, fdset_member(X, Set), List).
list_to_fdset(List, Set) :- must_be(list(integer), List), fdset_union(List, Set).
fdset_union(Sets, Union) :- foldl(extreme(\/), Sets, 1..0, All), range_to_fdset(All, Union).
fdset_union(Left, Right, Union) :- range_to_fdset(Left \/ Right, Union).
fdset_intersection(Left, Right, Common) :- range_to_fdset(Left /\ Right, Common).
fdset_subtract(Left, Right, Rest) :- range_to_fdset(Left /\ \(Right), Rest).
fdset_complement(Set, Others) :- range_to_fdset(\(Set), Others).
fdset_add_element(Set, X, Larger) :- fdset_union(Set, X, Larger).
fdset_del_element(Set, X, Smaller) :- fdset_subtract(Set, X, Smaller).
fdset_disjoint(Left, Right) :- fdset_intersection(Left, Right, 1..0).
fdset_intersect(Left, Right) :- \+ fdset_disjoint(Left, Right).
fdset_subset(Part, Whole) :- fdset_subtract(Part, Whole, 1..0).
fdset_interval(Min..Max, Min, Max) :- \+ empty_interval(Min, Max).

fdset_parts(Set, Min, Max, Rest) :-
    (   var(Set)
    ->  fdset_union(Min..Max, Rest, Set)
    ;   fdset_min(Set, Min),
        range_to_fdset(Min..sup /\ \(Set), After),
        (   fdset_min(After, Gap) -> Max is Gap - 1 ; Max = sup ),
        fdset_subtract(Set, Min..Max, Rest)
    ).
