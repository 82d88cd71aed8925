% A tenth off a hundred or more, and a twentieth off tools.
discount(_, Quantity, 10) :- Quantity >= 100.
discount(Product, _, 5) :- category(Product, tools).
