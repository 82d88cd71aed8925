% Clauses and goals that are very deep, very wide, shared or cyclic.

:- dynamic(kept/1).
:- dynamic(runs/1).

main :-
    case(Name, Goal),
    ( catch(Goal, error(Formal, _), true) -> ( var(Formal) -> Result = yes ; Result = Formal ) ; Result = no ),
    write(Name: Result), nl,
    fail.
main.

case(deep_left, ( nest(20000, T, f(T, _), Deep), round_trip(Deep) )).
case(deep_right, ( nest(20000, T, [1.5, "s"|T], Deep), round_trip(Deep) )).
case(long_body, ( nest(20000, G, (atom(a), G), Body), run(Body) )).
case(left_body, ( nest(20000, G, (G, X = true, X), Body), run(Body) )).
case(many_branches, ( nest(20000, G, (fail -> fail ; G), Body), run(Body) )).
case(many_negations, ( nest(20000, G, \+ \+ G, Body), run(Body) )).
case(many_calls, ( nest(20000, G, call(G), Body), run(Body) )).
case(many_variables, ( between(120, 130, N), length(L, N), T =.. [f|L], \+ run((ground_all(T), ground(T))) -> fail ; true )).
case(shared, ( nest(200, T, f(T, T), Shared), round_trip(Shared) )).
case(cyclic, ( X = f(X, [X]), round_trip(X) )).
case(cyclic_argument, ( X = f(X), run(compound(X)) )).
case(cyclic_body, ( G = (true, G), assertz((runs(_) :- G)) )).
case(cyclic_goal, ( G = (G ; true), G )).
case(wide, ( wide(40), wide(255) )).
case(too_wide, wide(256)).

% Wraps `true` in N copies of Shape, each at its Hole.
nest(N, Hole, Shape, Term) :- nest(N, Hole, Shape, true, Term).

nest(0, _, _, Term, Term) :- !.
nest(N, Hole, Shape, Inner, Term) :-
    copy_term(Hole-Shape, Inner-Outer),
    M is N - 1,
    nest(M, Hole, Shape, Outer, Term).

round_trip(Term) :- assertz(kept(Term)), kept(Copy), Copy = Term, retract(kept(Term)).

run(Body) :- assertz((runs(_) :- Body)), runs(_), retract((runs(_) :- _)), !, call(Body).

ground_all(Term) :- numbervars(Term, 0, _).

wide(Arity) :-
    forall(between(1, 3, N), ( functor(Head, row, Arity), arg(Arity, Head, N), assertz((Head :- N > 1)) )),
    functor(Goal, row, Arity), arg(Arity, Goal, Last),
    findall(Last, Goal, [2, 3]).
