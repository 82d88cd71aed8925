% Binding variables to terms that print as their names.

:- module(variable_names, [
    name_singleton_vars/1, name_query_vars/2, bind_variables/2, numbervars/4
]).

%! name_singleton_vars(?Term)
%  Binds each variable that occurs once in Term to `'$VARNAME'('_')`.
name_singleton_vars(Term) :-
    term_singletons(Term, Singletons),
    bind_all(Singletons, '$VARNAME'('_')).

bind_all([], _).
bind_all([Value|Variables], Value) :-
    bind_all(Variables, Value).

%! name_query_vars(+Bindings, -Rest)
%  Binds the variable of each `Name = Variable` in Bindings to `'$VARNAME'(Name)`. Rest lists
%  the other elements.
name_query_vars(Bindings, Rest) :-
    expect_list(Bindings, name_query_vars/2),
    (   list_or_partial_list(Rest)
    ->  name_each(Bindings, Others),
        Rest = Others
    ;   throw(error(type_error(list, Rest), name_query_vars/2))
    ).

name_each([], []).
name_each([Binding|Bindings], Others) :-
    (   nonvar(Binding),
        Binding = (Name = Variable),
        atom(Name),
        var(Variable)
    ->  Variable = '$VARNAME'(Name),
        Others = Rest
    ;   Others = [Binding|Rest]
    ),
    name_each(Bindings, Rest).

%! numbervars(?Term, +Start, -End, +Options)
%  As numbervars/3. With `singletons(true)`, a variable that occurs once becomes `'$VAR'('_')`;
%  `functor_name(Name)` replaces `'$VAR'`; `attvar(Action)` is `error`, `bind` or `skip`.
numbervars(Term, Start, End, Given) :-
    ( is_dict(Given) -> dict_options(Given, Listed) ; expect_list(Given, numbervars/4), Listed = Given ),
    maplist(with_value, Listed, Options),
    expect_integer(Start, numbervars/4),
    select_option(functor_name(Name), Options, _, '$VAR'),
    select_option(singletons(MarksSingletons), Options, _, false),
    must_be(bool, MarksSingletons),
    select_option(attvar(Action), Options, _, error),
    must_be(oneof([error, bind, skip]), Action),
    term_attvars(Term, Attributed),
    (   Action == bind
    ->  maplist(del_attrs, Attributed)
    ;   Action == error,
        Attributed \== []
    ->  type_error(free_of_attvar, Term)
    ;   true
    ),
    (   MarksSingletons == true
    ->  term_singletons(Term, Once),
        exclude(attvar, Once, Singletons),
        Anonymous =.. [Name, '_'],
        bind_all(Singletons, Anonymous)
    ;   true
    ),
    term_variables(Term, All),
    exclude(attvar, All, Variables),
    bind_each(Variables, numbers(Name), [], Start, End).

with_value(Given, Option) :-
    must_be(nonvar, Given),
    (   Given == singletons
    ->  Option = singletons(true)
    ;   ( Given = (_ = _) ; functor(Given, _, 1) )
    ->  Option = Given
    ;   type_error(option, Given)
    ).

%! bind_variables(?Term, +Options)
%  Binds the variables of Term to `'$VAR'(N)` or, with the option `namevars`, to
%  `'$VARNAME'(Name)`. `from(N)` and `next(N)` give the first number and the first left unused;
%  `exclude(List)` skips the numbers and names that occur in List.
bind_variables(Term, Options) :-
    expect_list(Options, bind_variables/2),
    read_options(Options, options(numbers('$VAR'), 0, _, []), options(Form, From, Next, Excluded)),
    findall(Number, excluded_number(Excluded, Number), Numbers),
    sort(Numbers, Taken),
    term_variables(Term, Variables),
    bind_each(Variables, Form, Taken, From, Next).

read_options([], Options, Options).
read_options([Option|Rest], Before, After) :-
    (   var(Option)
    ->  throw(error(instantiation_error, bind_variables/2))
    ;   option(Option, Before, Changed)
    ->  read_options(Rest, Changed, After)
    ;   throw(error(domain_error(var_binding_option, Option), bind_variables/2))
    ).

option(numbervars, options(_, From, Next, List), options(numbers('$VAR'), From, Next, List)).
option(namevars, options(_, From, Next, List), options(names, From, Next, List)).
option(from(From), options(Form, _, Next, List), options(Form, From, Next, List)) :-
    expect_integer(From, bind_variables/2).
option(next(Next), options(Form, From, _, List), options(Form, From, Next, List)) :-
    (   var(Next)
    ->  true
    ;   expect_integer(Next, bind_variables/2)
    ).
option(exclude(List), options(Form, From, Next, _), options(Form, From, Next, List)) :-
    expect_list(List, bind_variables/2).

excluded_number(List, Number) :-
    member(Element, List),
    nonvar(Element),
    Element = (Name = _),
    name_number(Name, Number).
excluded_number(List, Number) :-
    sub_term(Term, List),
    nonvar(Term),
    (   Term = '$VAR'(Number),
        integer(Number)
    ;   Term = '$VARNAME'(Name),
        name_number(Name, Number)
    ).

bind_each([], _, _, Next, Next).
bind_each([Variable|Variables], Form, Taken, From, Next) :-
    first_free(Taken, From, Number, Later),
    numbered(Form, Number, Variable),
    After is Number + 1,
    bind_each(Variables, Form, Later, After, Next).

first_free(Taken, From, Number, Later) :-
    (   Taken = [First|Others],
        First =< From
    ->  Candidate is max(From, First + 1),
        first_free(Others, Candidate, Number, Later)
    ;   Number = From,
        Later = Taken
    ).

numbered(numbers(Name), Number, Term) :-
    Term =.. [Name, Number].
numbered(names, Number, '$VARNAME'(Name)) :-
    number_name(Number, Name).

number_name(Number, Name) :-
    Letter is 0'A + Number mod 26,
    Round is Number // 26,
    (   Round =:= 0
    ->  Digits = []
    ;   number_codes(Round, Digits)
    ),
    atom_codes(Name, [Letter|Digits]).

name_number(Name, Number) :-
    atom(Name),
    atom_codes(Name, [Letter|Digits]),
    decimal(Digits, 0, Round),
    Number is Round * 26 + Letter - 0'A,
    number_name(Number, Name).

decimal([], Value, Value).
decimal([Digit|Digits], Before, Value) :-
    After is Before * 10 + Digit - 0'0,
    decimal(Digits, After, Value).

expect_list(Term, Caller) :-
    (   is_list(Term)
    ->  true
    ;   partial_list(Term)
    ->  throw(error(instantiation_error, Caller))
    ;   throw(error(type_error(list, Term), Caller))
    ).

expect_integer(Term, Caller) :-
    (   integer(Term)
    ->  true
    ;   var(Term)
    ->  throw(error(instantiation_error, Caller))
    ;   throw(error(type_error(integer, Term), Caller))
    ).
