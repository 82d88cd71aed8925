% Turning the '$VAR'(N) terms that numbervars/3 makes back into variables.

:- module(varnumbers, [varnumbers/2, max_var_number/3, varnumbers/3, varnumbers_names/3]).

%! varnumbers(+Numbered, -Term)
%  Term is Numbered with a fresh variable for each different '$VAR'(N).
varnumbers(Numbered, Term) :-
    varnumbers(Numbered, 0, Term).

%! varnumbers(+Numbered, +Start, -Term)
%  Like varnumbers/2, for each N from Start on.
varnumbers(Numbered, Start, Term) :-
    must_be(integer, Start),
    findall(Number-_, ( variable_number(Numbered, Number), Number >= Start ), Pairs),
    with_variables(Pairs, Numbered, Term, _).

%! varnumbers_names(+Named, -Term, -Bindings)
%  Term has a variable for each '$VAR'(Name), and Bindings lists each `Name = Variable`.
varnumbers_names(Named, Term, Bindings) :-
    findall(Name-_, ( sub_term(Part, Named), nonvar(Part), Part = '$VAR'(Name), atomic(Name) ), Pairs),
    with_variables(Pairs, Named, Term, Distinct),
    maplist(binding, Distinct, Bindings).

binding(Name-Variable, Name = Variable).

with_variables(Pairs, Numbered, Term, Distinct) :-
    sort(1, @<, Pairs, Distinct),
    ord_list_to_assoc(Distinct, Variables),
    mapsubterms(variable_for(Variables), Numbered, Term).

variable_for(Variables, '$VAR'(Number), Variable) :-
    get_assoc(Number, Variables, Variable).

variable_number(Term, Number) :-
    sub_term(Part, Term),
    nonvar(Part),
    Part = '$VAR'(Number),
    integer(Number).

%! max_var_number(+Term, +Least, -Max)
%  Max is the greatest of Least and each N of a '$VAR'(N) in Term.
max_var_number(Term, Least, Max) :-
    findall(Number, variable_number(Term, Number), Numbers),
    max_list([Least|Numbers], Max).
