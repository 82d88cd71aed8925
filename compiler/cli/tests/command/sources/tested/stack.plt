:- begin_tests(stack).

test(push, Stack == [a]) :- push(a, [], Stack).
test(private, Item == a) :- pop([a], Item, _).
test(later, blocked(reason)) :- fail.

:- end_tests(stack).
