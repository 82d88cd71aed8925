% Arithmetic as GNU Prolog has it, within its range of integers.
% Reference: gprolog

main :-
    forall(expression(Expression), value(Expression)),
    forall(goal(Goal), show(Goal)).

expression(Expression) :-
    member(Name, [+, -, *, //, rem, mod, div, min, max, gcd, /\, \/, xor]),
    member(X-Y, [7-2, -7-2, 7-(-2), -7-(-2), 0-5, 5-0]),
    Expression =.. [Name, X, Y].
expression(Expression) :-
    member(Name, [truncate, floor, ceiling, round, float_integer_part, float_fractional_part, sign, abs]),
    member(X, [2.75, -2.25, 3.0]),
    Expression =.. [Name, X].
expression(Expression) :-
    member(Expression,
           [ 4/2, 7/2, 1/0, 1/0.0, 0/0, 2**3, 2** -1, 2^10, 0^0, 1^(-5), 2.0^3, 4^0.5, 1+0.5, 3*0.25,
             max(1, 1.0), min(1.0, 1), max(1, 2.5), min(1, 2.5), sign(-3), abs(-3), -(-(3)), +(3),
             \ 5, 5 << 2, -5 >> 1, inc(1), dec(1), msb(1000), lsb(1000), popcount(1000), msb(0),
             popcount(-1), sqrt(16), exp(0), log(1), log(2, 8), log10(1000), float(3), sin(0), cos(0),
             atan2(0, 1), tanh(0), truncate(pi * 1000), truncate(e * 1000), [97], round(-2.5),
             foo, foo(1), foo(1, 2, 3), [], [1, 2], 1.5 // 2, 1 mod 2.5, 1.5 >> 1, \ 1.5, msb(1.5)
           ]).

goal(Goal) :-
    member(Name, [=:=, =\=, <, >, =<, >=]),
    member(X-Y, [1-1.0, 1-2, 2.5-2, (1+2)-3, _-1, 1-a]),
    Goal =.. [Name, X, Y].
goal(Goal) :-
    member(Goal, [ succ(3, _), succ(_, 4), succ(_, 0), succ(3, 4), succ(3, 5), succ(_, _), succ(a, _),
                   succ(-1, _), succ(_, -1), succ(1, a), _ is _ + 1, 3 is 3.0, foo is 1
                 ]).

value(Expression) :-
    catch(Value is Expression, error(Value, _), true),
    writeq(Expression), write(' gives '), writeq(Value), nl.

:- include('show.inc').
