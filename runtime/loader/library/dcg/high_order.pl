% Grammars that repeat or leave out other grammars.

:- module(dcg_high_order,
          [ sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3
          ]).

:- meta_predicate
    sequence(3, ?, ?, ?),
    sequence(3, //, ?, ?, ?),
    sequence(//, 3, //, //, ?, ?, ?),
    optional(//, //, ?, ?),
    foreach(0, //, ?, ?),
    foreach(0, //, //, ?, ?).

%! sequence(:Element, ?List)//
%  call(Element, X) for each X of List, the longest list first.
sequence(Element, List) -->
    elements(List, Element).

elements([X|Xs], Element) -->
    call(Element, X),
    elements(Xs, Element).
elements([], _) -->
    [].

%! sequence(:Element, :Separator, ?List)//
%  Like sequence//2, with Separator between the elements; an element must follow a separator.
sequence(Element, Separator, List) -->
    separated(List, Element, Separator).

separated(List, Element, Separator) -->
    (   { List = [X|Xs] },
        call(Element, X)
    *-> (   Separator,
            { Xs = [_|_] }
        ->  !,
            separated(Xs, Element, Separator)
        ;   { Xs = [] }
        )
    ;   { List = [] }
    ).

%! sequence(:Start, :Element, :Separator, :End, ?List)//
%  The first match of sequence//3 between Start and End.
sequence(Start, Element, Separator, End, List) -->
    Start,
    separated(List, Element, Separator),
    End,
    !.

%! optional(:Match, :Default)//
%  Match if it can, else Default.
optional(Match, Default) -->
    (   Match
    ->  []
    ;   Default
    ->  []
    ).

%! foreach(:Generator, :Element)//
%  Element for each answer of Generator.
foreach(Generator, Element) -->
    foreach(Generator, Element, []).

%! foreach(:Generator, :Element, :Separator)//
%  Like foreach//2, with Separator between the elements.
foreach(Generator, Element, Separator) -->
    { term_variables(Generator, Own),
      term_variables(Own-Element, All),
      append(Own, Shared, All),
      findall(Own, Generator, Answers)
    },
    instances(Answers, Own-Shared-Element, Separator).

instances([], _, _) -->
    [].
instances([Answer|Answers], Own-Shared-Element, Separator) -->
    { copy_term_nat(Own-Shared-Element, Answer-Shared-Instance) },
    Instance,
    (   { Answers == [] }
    ->  []
    ;   Separator,
        instances(Answers, Own-Shared-Element, Separator)
    ).
