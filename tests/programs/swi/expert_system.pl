% Reference: swipl
% An expert system: a meta-interpreter that explains its proofs, and forward chaining.
:- expects_dialect(swi).
:- op(800, fx, if), op(700, xfx, then), op(300, xfy, or), op(200, xfy, and).
:- dynamic fact/1, known/2.

animal(penguin) :- bird, \+ ask(flies), ask(swims).
animal(albatross) :- bird, ask(flies).
animal(cheetah) :- mammal, ask(spots).
bird :- ask(feathers) ; ask(lays_eggs), \+ mammal.
mammal :- ask(fur).

ask(Q) :- known(Q, A), !, A == yes.
ask(Q) :- format("~w? ", [Q]), read(A), writeln(A), assertz(known(Q, A)), A == yes.

prove(true, []) :- !.
prove((A, B), Proof) :- !, prove(A, PA), prove(B, PB), append(PA, PB, Proof).
prove((A ; B), Proof) :- !, ( prove(A, Proof) ; prove(B, Proof) ).
prove(\+ A, [not(A)-[]]) :- !, \+ prove(A, _).
prove(ask(Q), [told(Q)-[]]) :- !, ask(Q).
prove(G, []) :- predicate_property(G, built_in), !, call(G).
prove(G, [G-Proof]) :- clause(G, Body), prove(Body, Proof).

explain(Depth, Goal-Proof) :- tab(Depth * 2), print(Goal), nl, D is Depth + 1, maplist(explain(D), Proof).

if hall_wet and kitchen_dry then leak_in_bathroom.
if hall_wet and bathroom_dry then problem_in_kitchen.
if window_closed or no_rain then no_water_from_outside.
if problem_in_kitchen and no_water_from_outside then leak_in_kitchen.

holds(A and B) :- !, holds(A), holds(B).
holds(A or B) :- !, ( holds(A) -> true ; holds(B) ).
holds(F) :- fact(F).

forward :-
    if C then F, \+ fact(F), holds(C), !,
    assertz(fact(F)), gensym(step, Id), recordz(trace, Id-F),
    write_term(Id:(if C then F), [quoted(true), spacing(next_argument)]), nl,
    forward.
forward.

depth(0).
depth(N) :- N > 0, M is N - 1, depth(M).

main :-
    open_string("no. yes. no.\nno. yes.", In),
    current_input(Old),
    setup_call_cleanup(set_input(In), once(prove(animal(A), [Proof])), (set_input(Old), close(In))),
    format("It is a ~w, because:~n", [A]), explain(1, Proof),
    forall(member(F, [hall_wet, bathroom_dry, window_closed]), assertz(fact(F))),
    forward,
    forall(recorded(trace, Step, Ref), (writeln(Step), erase(Ref))),
    \+ recorded(trace, _),
    assertz(fact(temporary), Clause), erase(Clause),
    aggregate_all(count, fact(_), Facts), writeln(Facts),
    findall(N/Ar, (member(N, [bird, mammal, fish]), current_predicate(N/Ar)), Defined), print(Defined), nl,
    prove(depth(2), [Tree]), explain(0, Tree),
    listing(bird), listing(ask/1),
    catch(fish, error(existence_error(procedure, PI), _), (print(missing(PI)), nl)).
