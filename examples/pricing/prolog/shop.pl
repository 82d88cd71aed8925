% The shop's rules. Prices are in cents.

% product(Product, Category, Cost): the catalogue, which arrives at run time. Costs are secret.
:- dynamic(product/3).

category(Product, Category) :-
    product(Product, Category, _).

list_price(Product, Price) :-
    product(Product, _, Cost),
    Price is Cost * 3 // 2.

% A customer's rules propose a discount, and the shop never sells below cost.
quote(Product, Quantity, Total) :-
    list_price(Product, Price),
    product(Product, _, Cost),
    ( sandbox:discount(Product, Quantity, Percent) -> must_be(between(0, 100), Percent) ; Percent = 0 ),
    Total is Quantity * max(Cost, Price * (100 - Percent) // 100).

:- dynamic(sandbox:discount/3).
