% Lists of options, each written Name(Value) or Name=Value.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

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

take_option([Written|Options], Wanted, Found, Rest) :-
    canonical(Written, Option),
    (   functor(Wanted, Name, Arity),
        functor(Option, Name, Arity)
    ->  Found = Option,
        Rest = Options
    ;   Rest = [Written|Others],
        take_option(Options, Wanted, Found, Others)
    ).

canonical(Written, Option) :-
    (   Written = (Name = Value)
    ->  Option =.. [Name, Value]
    ;   Option = Written
    ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old with other names, sorted by name.
merge_options(New, Old, Merged) :-
    append(New, Old, Written),
    maplist(canonical, Written, Options),
    map_list_to_pairs(option_name, Options, Named),
    sort(1, @<, Named, Distinct),
    pairs_values(Distinct, Merged).

option_name(Option, Name) :-
    functor(Option, Name, _).
