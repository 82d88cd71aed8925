% Recording the search tree of a traced query. Unless one is wanted, each event does nothing.
%
% A node is made when a step leads to it, and learns its goals when the first of them starts.
% Backtracking restores the cursor: at(Node), or within(Node) while a built-in runs goals of its own.
% The branches that a choicepoint stands for are put off, until they are taken up or cut.

:- module(search_tree,
          [ '$tree_wanted'/1, '$tree_nodes'/2, '$tree_start'/0, '$tree_answer'/1, '$tree_goals'/1,
            '$tree_mark'/1, '$tree_call'/2, '$tree_clause'/4, '$tree_put_off'/4, '$tree_take_up'/1,
            '$tree_builtin'/3, '$tree_cut'/3, '$tree_fork'/4, '$tree_either'/1, '$tree_otherwise'/1,
            '$tree_commit'/2, '$tree_soft_commit'/1, '$tree_exception'/1
          ]).

:- dynamic(most_nodes/1).
:- dynamic(count/2).
:- dynamic(is_cut_off/0).
:- dynamic(node/4).                     % Node, Parent, Link, the lines on the link
:- dynamic(state/3).                    % Node, Kind, its lines
:- dynamic(put_off/3).                  % Number, Parent, a label for each branch

%! '$tree_wanted'(+MostNodes)
'$tree_wanted'(Most) :-
    assertz(most_nodes(Most)).

%! '$tree_nodes'(-IsCutOff, -Nodes)
%  Nodes are node(Parent, Link, LinkLines, Kind, Lines), in the order of their numbers from 0.
'$tree_nodes'(IsCutOff, Nodes) :-
    (   is_cut_off
    ->  IsCutOff = true
    ;   IsCutOff = false
    ),
    close_branches(-1, unexplored),
    findall(node(Parent, Link, Label, Kind, Lines),
            ( node(Node, Parent, Link, Label), final_state(Node, Kind, Lines) ),
            Nodes).

final_state(Node, Kind, Lines) :-
    (   state(Node, Kind, Lines)
    ->  true
    ;   Kind = proved,
        Lines = []
    ).

%! '$tree_start'
'$tree_start' :-
    (   most_nodes(_)
    ->  grow(0, step, [])
    ;   true
    ).

% Fails unless a tree is being recorded.
cursor(Cursor) :-
    most_nodes(_),
    nb_current('$tree_cursor', Cursor).

here(Node) :-
    cursor(Cursor),
    (   Cursor = within(Outer)
    ->  grow(Outer, inner, []),
        cursor(at(Node))
    ;   Cursor = at(Node)
    ).

next(Counter, Number) :-
    (   retract(count(Counter, Number))
    ->  true
    ;   Number = 0
    ),
    Next is Number + 1,
    assertz(count(Counter, Next)).

add_node(Parent, Link, Label, Node) :-
    next(nodes, Node),
    assertz(node(Node, Parent, Link, Label)).

add_leaf(Parent, Link, Label, Kind) :-
    add_node(Parent, Link, Label, Node),
    assertz(state(Node, Kind, [])).

grow(Parent, Link, Label) :-
    next(visited, Visited),
    (   most_nodes(Most),
        Visited >= Most
    ->  add_leaf(Parent, Link, Label, unexplored),
        assertz(is_cut_off),
        abort
    ;   add_node(Parent, Link, Label, Node),
        b_setval('$tree_cursor', at(Node))
    ).

%! '$tree_goals'(+Bodies)
%  The goals that are left are those of these Names-Goals.
'$tree_goals'(Bodies) :-
    (   here(Node)
    ->  goal_lines(Bodies, 4, Lines),
        assertz(state(Node, goals, Lines))
    ;   true
    ).

goal_lines([], _, []).
goal_lines([Names-Goals|Bodies], Room, Lines) :-
    (   Goals = [Goal|Rest]
    ->  (   nonvar(Goal),
            Goal = (First, Second)
        ->  goal_lines([Names-[First, Second|Rest]|Bodies], Room, Lines)
        ;   Goal == true
        ->  goal_lines([Names-Rest|Bodies], Room, Lines)
        ;   Room =:= 0
        ->  Lines = ['...']
        ;   '$trace_name'(Goal, Names),
            '$trace_text'(Goal, '', Line),
            Lines = [Line|More],
            Left is Room - 1,
            goal_lines([Names-Rest|Bodies], Left, More)
        )
    ;   goal_lines(Bodies, Room, Lines)
    ).

%! '$tree_answer'(+Names)
'$tree_answer'(Names) :-
    (   here(Node)
    ->  exclude(is_hidden, Names, Shown),
        bindings(Shown, [], Lines),
        assertz(state(Node, answer, Lines))
    ;   true
    ).

is_hidden(Name = _) :-
    sub_atom(Name, 0, 1, _, '_').

% A line for each variable that is no longer written as its name.
bindings([], _, []).
bindings([Name = Value|Pairs], Names, Lines) :-
    '$trace_name'(Value, Names),
    '$trace_text'(Value, '', Text),
    (   Text == Name
    ->  Lines = More
    ;   atomic_list_concat([Name, ' = ', Text], Line),
        Lines = [Line|More]
    ),
    bindings(Pairs, Names, More).

%! '$tree_call'(+Goal, -Call)
%  Call holds the node of a goal, and its variables before it runs.
'$tree_call'(Goal, Call) :-
    (   cursor(at(Node))
    ->  term_variables(Goal, Variables),
        maplist(with_name, Variables, Pairs),
        Call = call(Node, Pairs)
    ;   Call = none
    ).

with_name(Variable, Name = Variable) :-
    '$trace_text'(Variable, '', Name).

%! '$tree_clause'(+Call, +Module, +Clause, +Names)
%  The head of a clause has been unified with the goal.
'$tree_clause'(none, _, _, _).
'$tree_clause'(call(Node, Pairs), Module, Clause, Names) :-
    place(Module, Clause, Place),
    bindings(Pairs, Names, Lines),
    grow(Node, clause, [Place|Lines]).

place(Module, Clause, Place) :-
    '$clause_place'(Module, Clause, Place, _).

%! '$tree_mark'(-Mark)
'$tree_mark'(Mark) :-
    (   count(put_off, Next)
    ->  Mark = Next
    ;   Mark = 0
    ).

%! '$tree_put_off'(+Call, +Module, +Clauses, -Number)
'$tree_put_off'(Call, Module, Clauses, Number) :-
    (   Call = call(Node, _),
        Clauses \== []
    ->  (   Clauses = [First, _, _|More],
            More \== []
        ->  place(Module, First, Place),
            length([_, _|More], Count),
            atomic_list_concat([Count, ' more clauses'], Others),
            Labels = [Place, Others]
        ;   maplist(place(Module), Clauses, Labels)
        ),
        put_off_branches(Node, Labels, Number)
    ;   Number = none
    ).

put_off_branches(Node, Labels, Number) :-
    next(put_off, Number),
    assertz(put_off(Number, Node, Labels)).

%! '$tree_take_up'(+Number)
'$tree_take_up'(Number) :-
    retractall(put_off(Number, _, _)).

% The branches that have been put off since the mark will never be taken up.
close_branches(Mark, Kind) :-
    forall(( put_off(Number, _, _), Number >= Mark ), close_branch(Number, Kind)).

close_branch(Number, Kind) :-
    forall(( retract(put_off(Number, Node, Labels)), member(Label, Labels) ),
           add_leaf(Node, clause, [Label], Kind)).

%! '$tree_builtin'(+Goal, +Names, +Traced)
%  Calls Traced, which stands for a goal whose clauses are not shown.
'$tree_builtin'(Goal, Names, Traced) :-
    '$tree_call'(Goal, Call),
    (   Call = call(Node, Pairs)
    ->  builtin(Node, Traced),
        bindings(Pairs, Names, Lines),
        grow(Node, step, Lines)
    ;   call(Traced)
    ).

builtin(Node, Traced) :-
    '$tree_mark'(Mark),
    b_setval('$tree_cursor', within(Node)),
    (   call_det(Traced, IsLast),
        (   IsLast == true
        ->  !,
            close_branches(Mark, cut)
        ;   put_off_branches(Node, ['more answers'], Number),
            (   true
            ;   '$tree_take_up'(Number),
                fail
            )
        )
    ;   close_branches(Mark, cut),
        fail
    ).

%! '$tree_cut'(+Scope, +Next, +Mark)
'$tree_cut'(scope(_, Names, _, Later), Next, Mark) :-
    '$tree_goals'([Names-[!|Next]|Later]),
    (   cursor(at(Node))
    ->  close_branches(Mark, cut),
        grow(Node, step, [])
    ;   true
    ).

%! '$tree_fork'(+Goal, +Scope, +Next, -Other)
%  A disjunction starts, and Other describes its second branch.
'$tree_fork'((Either ; Or), scope(_, Names, _, Later), Next, Other) :-
    '$tree_goals'([Names-[(Either ; Or)|Next]|Later]),
    (   cursor(at(Node))
    ->  (   nonvar(Either),
            ( Either = (_ -> _) ; Either = (_ *-> _) )
        ->  Other = other(Node, Number, if, else)
        ;   Other = other(Node, Number, either, or)
        ),
        arg(4, Other, Label),
        put_off_branches(Node, [Label], Number)
    ;   Other = none
    ).

%! '$tree_either'(+Other)
'$tree_either'(none).
'$tree_either'(other(Node, _, Label, _)) :-
    grow(Node, clause, [Label]).

%! '$tree_otherwise'(+Other)
'$tree_otherwise'(none).
'$tree_otherwise'(other(Node, Number, _, Label)) :-
    '$tree_take_up'(Number),
    grow(Node, clause, [Label]).

%! '$tree_commit'(+Other, +Mark)
'$tree_commit'(Other, Mark) :-
    close_branches(Mark, cut),
    '$tree_soft_commit'(Other).

%! '$tree_soft_commit'(+Other)
'$tree_soft_commit'(none).
'$tree_soft_commit'(other(_, Number, _, _)) :-
    close_branch(Number, cut).

%! '$tree_exception'(+Mark)
%  An exception has left the goal at the cursor. It was raised there unless that has led anywhere.
'$tree_exception'(Mark) :-
    (   cursor(at(Node))
    ->  (   node(_, Node, _, _)
        ->  true
        ;   add_leaf(Node, step, [], exception)
        ),
        close_branches(Mark, unexplored)
    ;   true
    ).
