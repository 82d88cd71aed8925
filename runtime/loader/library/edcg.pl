% Extended DCG notation (Peter Van Roy): rules with any number of named hidden arguments.
%
% `Head -->> Body` is translated as it is read, from the declarations that precede it:
%
%   pred_info(Name, Arity, Hidden)          the hidden parameters of a predicate, in order
%   acc_info(Acc, Term, Left, Right, Joiner)    an accumulator; /7 adds start values for both ends
%   pass_info(Name), pass_info(Name, Start)     a value that is only passed down
%
% While a body is translated, the scope is a list with acc(Name, SoFar, Final) for each accumulator
% of the head and pass(Name, Value) for each passed value. A goal takes one scope to the next.

:- module(edcg, [op(1200, xfx, -->>), edcg_translate_rule/2]).

:- dynamic(pred_info/3).
:- dynamic(acc_info/5).
:- dynamic(acc_info/7).
:- dynamic(pass_info/1).
:- dynamic(pass_info/2).

user:term_expansion('-->>'(Head, Body), Clause) :-
    edcg_translate_rule('-->>'(Head, Body), Clause).

%! edcg_translate_rule(+Rule, -Clause)
%  Clause is the plain Prolog for an extended grammar rule.
edcg_translate_rule('-->>'(Head, Body), (Extended :- Goal)) :-
    must_be(callable, Head),
    hidden_parameters(Head, Names),
    head_scope(Names, Scope, Arguments),
    extend(Head, Arguments, Extended),
    body(Body, Scope, End, Translated),
    maplist(final_entry, Scope, Final),
    arrive(Translated, Scope, End, Final, Goal).

% Declarations

declared(Declaration) :-
    member(Module, [edcg, user]),
    catch(Module:Declaration, error(existence_error(procedure, _), _), fail).

hidden_parameters(Goal, Names) :-
    functor(Goal, Name, Arity),
    (   declared(pred_info(Name, Arity, Declared))
    ->  Names = Declared
    ;   Names = []
    ).

accumulator(Name, Term, Left, Right, Joiner, LeftStart, RightStart) :-
    (   declared(acc_info(Name, Term, Left, Right, Joiner, LeftStart, RightStart))
    ->  true
    ;   declared(acc_info(Name, Term, Left, Right, Joiner))
    ->  true
    ;   Name == dcg,
        Joiner = (Left = [Term|Right])
    ).

is_accumulator(Name) :-
    atom(Name),
    accumulator(Name, _, _, _, _, _, _).

passed(Name, Start) :-
    atom(Name),
    (   declared(pass_info(Name, Start))
    ->  true
    ;   declared(pass_info(Name))
    ->  true
    ).

% Scopes

head_scope([], [], []).
head_scope([Name|Names], [Entry|Scope], Arguments) :-
    (   is_accumulator(Name)
    ->  Entry = acc(Name, Left, Right),
        Arguments = [Left,Right|Rest]
    ;   passed(Name, _)
    ->  Entry = pass(Name, Value),
        Arguments = [Value|Rest]
    ;   existence_error(hidden_parameter, Name)
    ),
    head_scope(Names, Scope, Rest).

% The chain of Name has reached Old, and goes on from New.
advance(Name, Old, New, Before, After) :-
    selectchk(acc(Name, Old, Final), Before, acc(Name, New, Final), After).

final_entry(acc(Name, _, Final), acc(Name, Final, Final)).
final_entry(pass(Name, Value), pass(Name, Value)).

% arrive(+Open, +Start, +End, +Target, -Goal): Open takes the chains from Start to End, and Goal
% takes them to Target. A chain that the last goal moves is handed its target there, which keeps
% last calls last. Any other is unified afterwards, so that cuts and tests cannot see the target.
arrive(Open, Start, End, Target, Goal) :-
    before_last(Open, Earlier),
    foldl(tie(Start-Earlier), End, Target, true, Closing),
    append_goal(Open, Closing, Goal).

tie(_, pass(_, _), _, Goal, Goal).
tie(Earlier, acc(_, SoFar, _), acc(_, Wanted, _), Before, After) :-
    (   SoFar == Wanted
    ->  After = Before
    ;   free_of_var(SoFar, Earlier)
    ->  SoFar = Wanted,
        After = Before
    ;   conjoin(Before, Wanted = SoFar, After)
    ).

% The parts of a goal that are not in a last position. The order of unifications does not matter.
before_last(Goal, Earlier) :-
    (   ( var(Goal) ; only_unifies(Goal) )
    ->  Earlier = []
    ;   (   Goal = (First, Last)
        ;   conditional(Goal, First, Last, _, _, _)
        )
    ->  before_last(Last, Rest),
        Earlier = [First|Rest]
    ;   Goal = (Either ; Or)
    ->  before_last(Either, InEither),
        before_last(Or, InOr),
        Earlier = [InEither|InOr]
    ;   Earlier = []
    ).

only_unifies(Goal) :-
    nonvar(Goal),
    (   Goal = (First, Second)
    ->  only_unifies(First),
        only_unifies(Second)
    ;   Goal = (_ = _)
    ).

% Keeps a conditional outermost, since an else branch may follow it.
append_goal(Open, Closing, Goal) :-
    (   nonvar(Open),
        conditional(Open, If, Then, If, Closed, Goal)
    ->  conjoin(Then, Closing, Closed)
    ;   conjoin(Open, Closing, Goal)
    ).

% Where two branches meet, a chain that they leave at different places goes on from a new variable.
meeting_entry(Left, Right, Met) :-
    (   Left == Right
    ->  Met = Left
    ;   Left = acc(Name, _, Final),
        Met = acc(Name, _, Final)
    ).

% Bodies

% body(+Body, +Before, -After, -Goal)
body(Body, Scope, Scope, call(Body)) :-
    var(Body),
    !.
body((First, Second), Before, After, Goal) :-
    !,
    body(First, Before, Middle, FirstGoal),
    body(Second, Middle, After, SecondGoal),
    conjoin(FirstGoal, SecondGoal, Goal).
body((Either ; Or), Before, After, (EitherGoal ; OrGoal)) :-
    !,
    body(Either, Before, EitherEnd, EitherOpen),
    body(Or, Before, OrEnd, OrOpen),
    maplist(meeting_entry, EitherEnd, OrEnd, After),
    arrive(EitherOpen, Before, EitherEnd, After, EitherGoal),
    arrive(OrOpen, Before, OrEnd, After, OrGoal).
body(Conditional, Before, After, Goal) :-
    conditional(Conditional, If, Then, IfGoal, ThenGoal, Goal),
    !,
    body(If, Before, Middle, IfGoal),
    body(Then, Middle, After, ThenGoal).
body(\+ Body, Scope, Scope, \+ Goal) :-
    !,
    body(Body, Scope, _, Goal).
body({Goal}, Scope, Scope, Goal) :-
    !.
body(List, Before, After, Goal) :-
    is_list(List),
    !,
    accumulate(List, dcg, Before, After, Goal).
body(List:Name, Before, After, Goal) :-
    is_list(List),
    !,
    accumulate(List, Name, Before, After, Goal).
body(Insert:Name, Before, After, (SoFar = Old, New = Next)) :-
    subsumes_term(insert(_, _), Insert),
    atom(Name),
    !,
    Insert = insert(SoFar, Next),
    (   advance(Name, Old, New, Before, After)
    ->  true
    ;   not_in_scope(Name)
    ).
body(Call:Names, Before, After, Goal) :-
    is_list(Names),
    !,
    call_with_hidden(Call, Names, Before, After, Goal).
body(Access, Scope, Scope, Goal) :-
    access(Access, Scope, Goal),
    !.
body(Call, Before, After, Goal) :-
    must_be(callable, Call),
    hidden_parameters(Call, Names),
    call_with_hidden(Call, Names, Before, After, Goal).

conditional((If -> Then), If, Then, IfGoal, ThenGoal, (IfGoal -> ThenGoal)).
conditional((If *-> Then), If, Then, IfGoal, ThenGoal, (IfGoal *-> ThenGoal)).

% The forms with a slash, which read a hidden parameter.
access(Left/Right, Scope, Goal) :-
    (   nonvar(Left),
        Left = First/Name,
        atom(Name),
        memberchk(acc(Name, SoFar, Final), Scope)
    ->  Goal = (First = SoFar, Right = Final)
    ;   atom(Right),
        (   memberchk(acc(Right, Value, _), Scope)
        ;   memberchk(pass(Right, Value), Scope)
        )
    ->  Goal = (Left = Value)
    ;   atom(Left),
        memberchk(acc(Left, _, Final), Scope)
    ->  Goal = (Right = Final)
    ;   not_in_scope(Left/Right)
    ).

accumulate([], _, Scope, Scope, true).
accumulate([Term|Terms], Name, Before, After, Goal) :-
    (   atom(Name),
        advance(Name, Old, New, Before, Middle)
    ->  accumulator(Name, Element, Left, Right, Joiner, _, _),
        instantiate([Element, Left, Right], [Term, Old, New], Joiner, First),
        accumulate(Terms, Name, Middle, After, Rest),
        conjoin(First, Rest, Goal)
    ;   not_in_scope(Name)
    ).

% Patterns that are distinct variables are filled in now. Others, such as `[X|Xs]` for Right, are
% matched when the rule runs, since they may not fit on every branch.
instantiate(Patterns, Actuals, Joiner, Goal) :-
    term_variables(Patterns, Variables),
    (   Variables == Patterns
    ->  Patterns = Actuals,
        Goal = Joiner
    ;   foldl(match_first, Patterns, Actuals, Joiner, Goal)
    ).

match_first(Pattern, Actual, Rest, Goal) :-
    conjoin(Actual = Pattern, Rest, Goal).

call_with_hidden(Call, Names, Before, After, Goal) :-
    hidden_arguments(Names, Before, After, Arguments),
    extend(Call, Arguments, Goal).

% A parameter that the caller lacks takes its declared start values.
hidden_arguments([], Scope, Scope, []).
hidden_arguments([Name|Names], Before, After, Arguments) :-
    must_be(atom, Name),
    (   advance(Name, Old, New, Before, Middle)
    ->  Arguments = [Old,New|Rest]
    ;   accumulator(Name, _, _, _, _, LeftStart, RightStart)
    ->  Middle = Before,
        Arguments = [LeftStart,RightStart|Rest]
    ;   (   memberchk(pass(Name, Value), Before)
        ;   passed(Name, Value)
        )
    ->  Middle = Before,
        Arguments = [Value|Rest]
    ;   existence_error(hidden_parameter, Name)
    ),
    hidden_arguments(Names, Middle, After, Rest).

not_in_scope(Culprit) :-
    existence_error(hidden_parameter, Culprit).

extend(Goal, Arguments, Extended) :-
    (   Arguments == []
    ->  Extended = Goal
    ;   Goal =.. Parts,
        append(Parts, Arguments, All),
        Extended =.. All
    ).

conjoin(First, Second, Goal) :-
    (   First == true
    ->  Goal = Second
    ;   Second == true
    ->  Goal = First
    ;   Goal = (First, Second)
    ).
