% Predicates as arithmetic functions. After `:- arithmetic_function(name/2)`, an expression that is
% written with name/2 calls name/3, whose last argument is the value.

:- module(arithmetic, [arithmetic_expression_value/2]).

:- meta_predicate arithmetic_expression_value(:, -).

user:term_expansion((:- arithmetic_function(Indicator)),
                    [ (:- multifile(user:'$arithmetic_function'/3)),
                      user:'$arithmetic_function'(Name, Arity, Module)
                    ]) :-
    prolog_load_context(module, Source),
    strip_module(Source:Indicator, Module, Plain),
    ( Plain = Name/Arity, atom(Name), integer(Arity) -> true ; type_error(predicate_indicator, Plain) ).

user:goal_expansion(Goal, Expanded) :-
    Goal =.. [Name, Left, Right],
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]),
    phrase(( { Name == is } -> { NewLeft = Left }, plain(Right, NewRight) ; plain(Left, NewLeft), plain(Right, NewRight) ), Calls),
    Calls = [_|_],
    Last =.. [Name, NewLeft, NewRight],
    reverse(Calls, Reversed),
    foldl(before, Reversed, Last, Expanded).

before(Call, Later, (Call, Later)).

% An expression without the program's functions, and the calls that give it their values.
plain(Expression, Plain) -->
    (   { callable(Expression), Expression \= [_|_] }
    ->  { Expression =.. [Name|Operands] },
        foldl(plain, Operands, Plains),
        (   { functor(Expression, _, Arity), home(Name, Arity, Module) }
        ->  foldl(evaluated, Plains, Values),
            { append(Values, [Plain], Arguments), Call =.. [Name|Arguments] },
            [Module:Call]
        ;   { Plain =.. [Name|Plains] }
        )
    ;   { Plain = Expression }
    ).

evaluated(Expression, Value) -->
    [Value is Expression].

home(Name, Arity, Module) :-
    Fact =.. ['$arithmetic_function', Name, Arity, Module],
    current_predicate(user:'$arithmetic_function'/3),
    once(user:Fact),
    % A function of the system keeps its meaning.
    functor(Head, Name, Arity),
    \+ current_arithmetic_function(Head).

%! arithmetic_expression_value(:Expression, -Value)
%  Like is/2, for an expression that is made at run time and may hold the program's functions.
arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, _, Expression),
    phrase(plain(Expression, Plain), Calls),
    maplist(call, Calls),
    Value is Plain.
