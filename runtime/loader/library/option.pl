% Lists of options, each written Name(Value) or Name=Value. A dict may stand for the list.

:- module(option,
          [ option/2, option/3, select_option/3, select_option/4, merge_options/3, dict_options/2,
            meta_options/3
          ]).

:- meta_predicate meta_options(1, :, -).

%! option(?Option, +Options)
%  Option unifies with the first of Options that has its name.
option(Option, Options) :-
    take_option(Options, Option, Found, _),
    Option = Found.

%! option(?Option, +Options, +Default)
%  Like option/2, with Default as the value when Options has none.
option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest)
%  Like option/2, and Rest holds the other options.
select_option(Option, Options, Rest) :-
    take_option(Options, Option, Found, Rest),
    Option = Found.

%! select_option(?Option, +Options, -Rest, +Default)
%  Like option/3, and Rest holds the other options.
select_option(Option, Options, Rest, Default) :-
    (   take_option(Options, Option, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

take_option(Options, Wanted, Found, Rest) :-
    (   var(Options)
    ->  instantiation_error(Options)
    ;   Options = [Written|Later]
    ->  canonical(Written, Option),
        (   functor(Wanted, Name, Arity),
            functor(Option, Name, Arity)
        ->  Found = Option,
            Rest = Later
        ;   Rest = [Written|Others],
            take_option(Later, Wanted, Found, Others)
        )
    ;   Options \== [],
        ( is_dict(Options) -> true ; type_error(list, Options) ),
        Wanted =.. [Name, _],
        del_dict(Name, Options, Value, Rest),
        Found =.. [Name, Value]
    ).

canonical(Written, Option) :-
    (   Written = (Name = Value)
    ->  Option =.. [Name, Value]
    ;   Option = Written
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old with other names, sorted by name.
merge_options(New, Old, Merged) :-
    is_dict(Old),
    !,
    put_dict(New, Old, Merged).
merge_options(New, Old, Merged) :-
    must_be(list, Old),
    ( is_dict(New) -> dict_options(New, Listed) ; must_be(list, New), Listed = New ),
    append(Listed, Old, Written),
    maplist(canonical, Written, Options),
    map_list_to_pairs(option_name, Options, Named),
    sort(1, @<, Named, Distinct),
    pairs_values(Distinct, Merged).

option_name(Option, Name) :-
    functor(Option, Name, _).

%! dict_options(?Dict, ?Options)
%  Dict has the Options; of several with one name, the first.
dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs),
        maplist(pair_option, Pairs, Options)
    ;   merge_options(Options, [], Distinct),
        dict_create(Dict, _, Distinct)
    ).

pair_option(Name-Value, Option) :-
    Option =.. [Name, Value].

%! meta_options(:IsMeta, :Options, -Qualified)
%  Qualified has the caller's module on the value of each option whose name passes IsMeta.
meta_options(IsMeta, Given, Qualified) :-
    strip_module(Given, Module, Options),
    (   is_dict(Options)
    ->  dict_options(Options, Listed),
        maplist(with_module(IsMeta, Module), Listed, Changed),
        dict_options(Qualified, Changed)
    ;   must_be(list, Options),
        maplist(with_module(IsMeta, Module), Options, Qualified)
    ).

with_module(IsMeta, Module, Written, Qualified) :-
    (   canonical(Written, Option),
        Option =.. [Name, Value],
        call(IsMeta, Name)
    ->  Qualified =.. [Name, Module:Value]
    ;   Qualified = Written
    ).
