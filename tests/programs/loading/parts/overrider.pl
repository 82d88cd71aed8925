:- module(overrider, [override/2]).

override(Shared, Last) :-
    assertz(shared(own)), shared(Shared),
    assertz(last(_, own)), last([1], Last).
