% Every function that generated code works out in line.

:- mode(calculate(+operations, +number, +number, -number)).
calculate([], X, _, X).
calculate([Name|Names], X, Y, Z) :- operate(Name, X, Y, Next), calculate(Names, Next, Y, Z).

:- mode(calculate_all(+number, +number, -numbers)).
calculate_all(X, Y, Zs) :- findall(Name, operation(Name), Names), each_of(Names, X, Y, Zs).
each_of([], _, _, []).
each_of([Name|Names], X, Y, [Z|Zs]) :- catch(operate(Name, X, Y, Z), _, Z = none), write(w), each_of(Names, X, Y, Zs).
operation(Name) :- between(0, 17, Name).

operate(0, X, Y, Z) :- Z is X + Y.
operate(1, X, Y, Z) :- Z is X - Y.
operate(2, X, Y, Z) :- Z is (X mod 1000) * Y.
operate(3, X, Y, Z) :- Z is X // Y.
operate(4, X, Y, Z) :- Z is X rem Y.
operate(5, X, Y, Z) :- Z is X div Y.
operate(6, X, Y, Z) :- Z is X /\ Y.
operate(7, X, Y, Z) :- Z is X \/ Y.
operate(8, X, Y, Z) :- Z is xor(X, Y).
operate(9, X, Y, Z) :- Z is X << (Y mod 64).
operate(10, X, Y, Z) :- Z is X >> (Y mod 70).
operate(11, X, _, Z) :- Z is \X.
operate(12, X, Y, Z) :- Z is min(X, Y).
operate(13, X, Y, Z) :- Z is max(X, Y).
operate(14, X, _, Z) :- Z is -abs(X).
operate(15, X, Y, Z) :- Z is sign(X mod 5 - 2) + Y.
operate(16, X, Y, Z) :- Z is (X mod 9) ^ (Y mod 23).
operate(17, X, Y, Z) :- Z is gcd(X, Y).

:- mode(measure(+numbers, +number, -numbers)).
measure([], _, []).
measure([X|Xs], Y, [Z|Zs]) :- scale(X, Y, Z), write(w), measure(Xs, Y, Zs).
scale(X, Y, Z) :- ( X > 2 -> Z is X / Y ; X > 1 -> Z is sqrt(X) * 0.5 ; X > 0 -> Z is float(Y) ; Z is floor(Y * 1.5) ).
