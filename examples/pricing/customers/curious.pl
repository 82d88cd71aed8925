% These rules ask for what is not theirs to know.
:- retractall(user:product(_, _, _)).

discount(Product, _, Cost) :- product(Product, _, Cost).
