% Reference: swipl
% The hooks of four arguments expand, and style_check/1 has one state for directives and goals.
% A condition sees the built-ins.
:- expects_dialect(swi).
:- dynamic([seen/1], [discontiguous(true)]).

term_expansion(twice(Fact), _, [Fact, Fact], _).
term_expansion(names(_, _), _, named(Names), _) :-
    prolog_load_context(variable_names, Bindings),
    findall(Name, member(Name = _, Bindings), Names).
goal_expansion(shout(Text), _, ( upcase_atom(Text, Loud), writeln(Loud) ), _).

:- if(current_predicate(is_dict/1)).
twice(colour(red)).
:- endif.

names(_Left, _Right).

note :- ( style_check(?(singleton)) -> assertz(seen(on)) ; assertz(seen(off)) ).

:- style_check(-singleton).
:- note.
:- style_check(+singleton).
:- note.

main :-
    named(Names), writeln(Names),
    forall(colour(Colour), shout(Colour)),
    forall(seen(State), writeln(State)),
    ( user:goal_expansion(a, _) -> writeln(expands) ; writeln(stays) ).
