:- begin_tests(halts).
test(halts) :- halt.
:- end_tests(halts).
