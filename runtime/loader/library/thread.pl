% Goals that SWI-Prolog may spread over threads. Here they run one after another.

:- module(thread, [concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4, concurrent_forall/2]).

:- meta_predicate
    concurrent_maplist(1, ?),
    concurrent_maplist(2, ?, ?),
    concurrent_maplist(3, ?, ?, ?),
    concurrent_forall(0, 0).

%! concurrent_maplist(:Goal, ?As)
%  The first answer of maplist/2.
concurrent_maplist(Goal, As) :-
    once(maplist(Goal, As)).

%! concurrent_maplist(:Goal, ?As, ?Bs)
%  The first answer of maplist/3.
concurrent_maplist(Goal, As, Bs) :-
    once(maplist(Goal, As, Bs)).

%! concurrent_maplist(:Goal, ?As, ?Bs, ?Cs)
%  The first answer of maplist/4.
concurrent_maplist(Goal, As, Bs, Cs) :-
    once(maplist(Goal, As, Bs, Cs)).

%! concurrent_forall(:Condition, :Action)
%  The same as forall/2.
concurrent_forall(Condition, Action) :-
    forall(Condition, Action).
