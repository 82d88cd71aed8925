% Apart from rare_exits.pl, since library(aggregate) assigns, which turns off checks that it tries.

pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

summed(Xs, Sum) :- aggregate_all(sum(X), pick(X, Xs, _), Sum).

?- summed([1152921504606846975, 1152921504606846975, 1], Sum).
