% Reference: swipl
% Flags that change how terms read and write.
:- expects_dialect(swi).

main :-
    set_prolog_flag(allow_variable_name_as_functor, true),
    term_string(Fact, "_female(Who, Who)"),
    functor(Fact, Name, _), writeq(Name), nl,
    set_prolog_flag(rational_syntax, natural),
    term_string(Terms, "[1/3, 1 / 3, -2/4, 4/2, a/1, 1r7]"),
    forall(member(Term, Terms), ( ( number(Term) -> Kind = number ; Kind = compound ), print(Kind = Term), nl )).
