% A goal that is woken, or a cleanup handler that is due, before a catch runs outside it.
% Reference: swipl
:- expects_dialect(swi).

in_head(go, Ball) :- catch(raise(Ball), _, writeln(inner)).

in_body(Flag, Ball) :- note, Flag = go, catch(raise(Ball), _, writeln(inner)).

after_cut(Ball) :-
    setup_call_cleanup(true, member(_, [1, 2]), throw(from_cleanup)),
    !,
    catch(raise(Ball), _, writeln(inner)).

note.

raise(Ball) :- throw(Ball).

main :-
    forall(( freeze(A, member(N, [1, 2])), in_head(A, x) ), writeln(N)),
    forall(( freeze(B, member(N, [3, 4])), in_body(B, x) ), writeln(N)),
    catch(( freeze(C, throw(woken)), in_head(C, x) ), First, writeln(outer(First))),
    catch(( freeze(D, throw(woken)), in_body(D, x) ), Second, writeln(outer(Second))),
    catch(after_cut(x), Third, writeln(outer(Third))).
