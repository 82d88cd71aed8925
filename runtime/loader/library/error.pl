% Raising ISO errors, and checking the types of arguments.

:- module(error,
          [ instantiation_error/1, uninstantiation_error/1, type_error/2, domain_error/2,
            existence_error/2, existence_error/3, permission_error/3, representation_error/1,
            resource_error/1, syntax_error/1, must_be/2, is_of_type/2, current_type/3
          ]).

%! instantiation_error(@Culprit)
%  Raises an instantiation error.
instantiation_error(_) :-
    throw(error(instantiation_error, _)).

%! uninstantiation_error(@Culprit)
%  Raises the error that Culprit should have been unbound.
uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

%! type_error(+Type, @Culprit)
%  Raises the error that Culprit is not of Type.
type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

%! domain_error(+Domain, @Culprit)
%  Raises the error that Culprit lies outside Domain.
domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

%! existence_error(+Kind, @Culprit)
%  Raises the error that there is no Culprit of this Kind.
existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).

%! existence_error(+Kind, @Culprit, @Place)
%  Raises the error that there is no Culprit of this Kind in Place.
existence_error(Kind, Culprit, Place) :-
    throw(error(existence_error(Kind, Culprit, Place), _)).

%! permission_error(+Action, +Kind, @Culprit)
%  Raises the error that Action is not allowed on Culprit.
permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%! representation_error(+Limit)
%  Raises the error that a value is beyond Limit.
representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

%! resource_error(+Resource)
%  Raises the error that Resource has run out.
resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

%! syntax_error(+Cause)
%  Raises a syntax error.
syntax_error(Cause) :-
    throw(error(syntax_error(Cause), _)).

%! must_be(+Type, @Term)
%  Raises the fitting error unless is_of_type/2 holds.
must_be(Type, Term) :-
    (   is_of_type(Type, Term)
    ->  true
    ;   '$seldom',
        refuse(Type, Term)
    ).

%! is_of_type(+Type, @Term)
%  Term is of Type, such as `integer`, `positive_integer`, `list(atom)` or `between(1, 9)`.
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   has_type(Type, Term)
    ->  true
    ).

has_type(any, _) :- !.
has_type(var, X) :- !, var(X).
has_type(dict, X) :- !, is_dict(X).
has_type(nonvar, X) :- !, nonvar(X).
has_type(atom, X) :- !, atom(X).
has_type(symbol, X) :- !, atom(X).
has_type(atomic, X) :- !, atomic(X).
has_type(constant, X) :- !, atomic(X).
has_type(callable, X) :- !, callable(X).
has_type(compound, X) :- !, compound(X).
has_type(ground, X) :- !, ground(X).
has_type(acyclic, X) :- !, acyclic_term(X).
has_type(cyclic, X) :- !, \+ acyclic_term(X).
has_type(number, X) :- !, number(X).
has_type(float, X) :- !, float(X).
has_type(integer, X) :- !, integer(X).
has_type(rational, X) :- !, rational(X).
has_type(nonneg, X) :- !, integer(X), X >= 0.
has_type(positive_integer, X) :- !, integer(X), X > 0.
has_type(negative_integer, X) :- !, integer(X), X < 0.
has_type(between(Low, High), X) :- !, of_range_type(Low, High, X), X >= Low, at_most(X, High).
has_type(boolean, X) :- !, ( X == true ; X == false ).
has_type(bool, X) :- !, has_type(boolean, X).
has_type(oneof(Values), X) :- !, nonvar(X), \+ \+ memberchk(X, Values).
has_type(pair, X) :- !, nonvar(X), X = _-_.
has_type(char, X) :- !, atom(X), atom_length(X, 1).
has_type(code, X) :- !, integer(X), X >= 0, X =< 0x10ffff.
has_type(chars, X) :- !, has_type(list(char), X).
has_type(codes, X) :- !, has_type(list(code), X).
has_type(string, X) :- !, string(X).
has_type(text, X) :- !, ( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) ).
has_type(stream, X) :- !, is_stream(X).
has_type(list, X) :- !, is_list(X).
has_type(proper_list, X) :- !, is_list(X).
has_type(list(Type), X) :- !, is_list(X), all_of_type(X, Type).
has_type(list_or_partial_list, X) :- !, list_end(X, End), ( var(End) ; End == [] ).
has_type(Type, X) :-
    (   \+ \+ clause('has_type hook'(Type, _), _)
    ->  'has_type hook'(Type, X)
    ;   existence_error(type, Type)
    ).

%! current_type(+Type, @Term, -Goal)
%  must_be/2 knows Type, and Goal tests whether Term is of it.
current_type(Type, Term, error:is_of_type(Type, Term)) :-
    must_be(nonvar, Type),
    catch(( \+ has_type(Type, _) -> true ; true ), error(existence_error(type, _), _), fail).

% The program's own clauses for error:has_type/2.
:- dynamic('has_type hook'/2).

of_range_type(Low, High, X) :-
    (   integer_range(Low, High)
    ->  integer(X)
    ;   number(X)
    ).

integer_range(Low, High) :-
    integer(Low),
    (   integer(High)
    ->  true
    ;   unbounded(High)
    ).

at_most(X, High) :-
    (   unbounded(High)
    ->  true
    ;   X =< High
    ).

unbounded(High) :-
    (   High == inf
    ->  true
    ;   High == infinite
    ).

all_of_type([], _).
all_of_type([X|Xs], Type) :-
    is_of_type(Type, X),
    all_of_type(Xs, Type).

% A cyclic list has no end, and stands for its own.
list_end(List, End) :-
    (   acyclic_term(List)
    ->  skip_cells(List, End)
    ;   End = List
    ).

skip_cells(List, End) :-
    (   nonvar(List),
        List = [_|Tail]
    ->  skip_cells(Tail, End)
    ;   End = List
    ).

% refuse(+Type, @Term): raises the error for a Term that is known not to be of Type.
refuse(var, X) :-
    !,
    uninstantiation_error(X).
refuse(Type, X) :-
    (   var(X)
    ;   Type == ground
    ),
    !,
    instantiation_error(X).
refuse(Type, X) :-
    list_type(Type, Name, ElementType),
    !,
    list_end(X, End),
    (   var(End)
    ->  instantiation_error(X)
    ;   End == []
    ->  refuse_element(X, ElementType)
    ;   type_error(Name, X)
    ).
refuse(Type, X) :-
    domain(Type),
    !,
    domain_error(Type, X).
refuse(Type, X) :-
    type_error(Type, X).

list_type(list, list, any).
list_type(proper_list, list, any).
list_type(list(Type), list(Type), Type).
list_type(list_or_partial_list, list, any).
list_type(chars, list(char), char).
list_type(codes, list(code), code).

domain(acyclic).
domain(cyclic).

refuse_element([X|Xs], Type) :-
    must_be(Type, X),
    refuse_element(Xs, Type).
