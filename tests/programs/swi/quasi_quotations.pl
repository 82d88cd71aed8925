% A syntax of the program's own, and the margins of `string`.
% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(quasi_quotations)).
:- use_module(library(strings)).

:- quasi_quotation_syntax(words).
words(Content, Arguments, _, Arguments-Words) :-
    with_quasi_quotation_input(Content, Stream, read_string(Stream, _, Text)),
    split_string(Text, " \n", " \n", Words).

main :-
    X = 1,
    print({|words(X)||it's "all.
text"|}), nl,
    print({|string||
      a
        b

      |}), nl,
    print({|string(X)||  {X}, {X} {not a name}|}), nl.
