:- module(contexts, [whose/1, relay/1, passed/2, forwarded/2, hook/1]).
:- module_transparent whose/1, relay/1.
:- meta_predicate passed(0, -), forwarded(0, -).
:- multifile hook/1.

whose(Module) :- context_module(Module).
relay(Module) :- whose(Module).
own(Module) :- relay(Module).
passed(Goal, Goal).
forwarded(Goal, Seen) :- again(3, Goal, Seen).

:- meta_predicate again(+, 0, -).
again(0, Goal, Seen) :- !, passed(Goal, Seen).
again(N, Goal, Seen) :- M is N - 1, again(M, Goal, Seen).

hook(built_in).
secret(42).
