% Time limits nest, and end arithmetic that would take minutes.
:- expects_dialect(swi).

main :-
    show(call_with_time_limit(1000, catch(call_with_time_limit(0.05, spin), Inner, writeln(Inner)))),
    show(call_with_time_limit(0.05, call_with_time_limit(1000, spin))),
    show(call_with_time_limit(1000, call_with_time_limit(1.0e100, true))),
    % Digits that are all alike would divide at once.
    Huge is (1 << 120000000) // 1000003,
    Large is (1 << 60000000) // 999983,
    forall(member(Goal, [_ is 7 ^ (9 * 10 ^ 7), _ is Huge // Large, format(atom(_), '~d', [Huge])]),
           show(call_with_time_limit(0.05, Goal))).

spin :- repeat, fail.

show(Goal) :-
    catch((Goal, Outcome = finished), Outcome, true),
    writeln(Outcome).
