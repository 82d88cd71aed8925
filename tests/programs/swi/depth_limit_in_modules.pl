% Reference: swipl
% The depth limit sees through qualified bodies and call/N, and runs each body in its own module.
:- expects_dialect(swi).
:- dynamic(spin/1).
:- dynamic(far:start/1).
:- dynamic(far:finish/1).

main :-
    assertz((spin(X) :- far:(X == a, user:spin(X)))),
    call_with_depth_limit(spin(a), 10, Result),
    writeln(Result),
    assertz((spin(b) :- Goal = spin, once(call(Goal, b)))),
    call_with_depth_limit(spin(b), 10, Again),
    writeln(Again),
    assertz(far:(start(Y) :- ( fail -> Y = never ; finish(Y) ))),
    assertz(far:finish(done)),
    call_with_depth_limit(far:start(Z), 10, Depth),
    ( integer(Depth) -> writeln(Z) ; writeln(Depth) ).
