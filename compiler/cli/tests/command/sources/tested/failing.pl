:- begin_tests(failing).

test(value, X == 'b c') :- X = f(_, Y, Y).
test(condition, true(X > 3)) :- X = 2.
test(answers, all(X == [1,2])) :- member(X, [2,1]).
test(no_answer, X == 1) :- member(X, []).
test(answer, fail).
test(no_error, error(type_error(_, _))).
test(other_error, throws(one)) :- throw(other).
test(assertion) :- assertion(1 > 2).
test(each, [forall(member(N, [1,2])), true(M =:= 1)]) :- M = N.
test(setup, setup(fail)).
test(broken_setup, setup(throw(oops))).
test(misspelt, throw(oops)).
test(sound).

:- end_tests(failing).
