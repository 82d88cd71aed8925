% Text in another language within a clause: {|Syntax(Arguments...)||Text|}.
% The loader calls Syntax(Content, Arguments, VariableNames, Result), and puts Result in its place.

:- module(quasi_quotations,
          [ quasi_quotation_syntax/1, with_quasi_quotation_input/3, phrase_from_quasi_quotation/2,
            quasi_quotation_syntax_error/1, '$expand_quotations'/4
          ]).

:- meta_predicate
    quasi_quotation_syntax(4),
    with_quasi_quotation_input(+, -, 0),
    phrase_from_quasi_quotation(//, +).

%! quasi_quotation_syntax(:Syntax)
%  Declares that Syntax/4 reads quasi quotations. Any visible predicate of that arity may.
quasi_quotation_syntax(Syntax) :-
    strip_module(Syntax, _, Name),
    must_be(atom, Name).

%! with_quasi_quotation_input(+Content, -Stream, :Goal)
%  Calls Goal once, while Stream reads the text of a quotation.
with_quasi_quotation_input(Content, Stream, Goal) :-
    setup_call_cleanup(open_string(Content, Stream), once(Goal), close(Stream)).

%! phrase_from_quasi_quotation(:Grammar, +Content)
%  Grammar spans the codes of a quotation; otherwise that is a syntax error.
phrase_from_quasi_quotation(Grammar, Content) :-
    string_codes(Content, Codes),
    (   phrase(Grammar, Codes)
    ->  true
    ;   quasi_quotation_syntax_error(unknown_error)
    ).

%! quasi_quotation_syntax_error(+Cause)
%  Raises syntax_error(Cause), which the loader reports at the clause.
quasi_quotation_syntax_error(Cause) :-
    throw(error(syntax_error(Cause), _)).

'$expand_quotations'(Module, _, Term-Names, Expanded) :-
    mapsubterms(quoted(Module, Names), Term, Expanded).

quoted(Module, Names, Quotation, Result) :-
    nonvar(Quotation),
    Quotation = '$quasi_quotation'(Syntax, Content),
    (   callable(Syntax),
        ( compound(Syntax) -> compound_name_arguments(Syntax, Name, Arguments) ; Name = Syntax, Arguments = [] ),
        functor(Head, Name, 4),
        predicate_property(Module:Head, defined)
    ->  (   call(Module:Name, Content, Arguments, Names, Result)
        ->  true
        ;   quasi_quotation_syntax_error(failed_quasi_quotation(Name))
        )
    ;   quasi_quotation_syntax_error(unknown_quasi_quotation_syntax(Syntax, Module))
    ).
