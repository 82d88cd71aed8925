% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(plunit)).

:- begin_tests(good).
helper(1).
helper(2).
test(plain) :- once(helper(_)).
test(answer, X == 1) :- once(helper(X)).
test(listed, [true(X =:= 1)]) :- once(helper(X)).
test(all, all(X == [1,2])) :- helper(X).
test(set, set(X == [2,1])) :- helper(X).
test(fails, [fail]) :- helper(3).
test(throws, throws(ball)) :- throw(ball).
test(error, error(instantiation_error)) :- atom_length(_, _).
test(each, forall(member(X, [1,2]))) :- once(helper(X)).
test(prepared, [setup(assertz(noted)), cleanup(retract(noted))]) :- noted.
test(blocked, blocked(later)) :- fail.
test(skipped, condition(fail)) :- fail.
:- end_tests(good).

:- begin_tests(bad).
test(fails) :- fail.
test(answer, X == 2) :- X = 1.
test(all, all(X == [1])) :- member(X, [1,2]).
test(succeeds, fail) :- true.
test(raises) :- throw(ball).
test(silent, throws(ball)) :- true.
test(other_ball, throws(ball)) :- throw(other).
test(each, forall(member(X, [1,2]))) :- X == 1.
test(right) :- true.
:- end_tests(bad).

main :-
    forall(member(Which, [ good, bad:fails, bad:answer, bad:all, bad:succeeds, bad:raises,
                           bad:silent, bad:other_ball, bad:each, bad:right
                         ]),
           (   ( with_output_to(string(_), run_tests(Which)) -> Verdict = passes ; Verdict = fails ),
               format("~w ~w~n", [Which, Verdict])
           )).
