% This rule never ends.
discount(Product, Quantity, Percent) :-
    More is Quantity + 1,
    discount(Product, More, Percent).
