% Arithmetic as SWI-Prolog has it, and integers of any size.
% Reference: swipl

:- expects_dialect(swi).

main :-
    forall(expression(Expression), value(Expression)),
    forall(edge_result(Name, Sum), (writeq(Name-Sum), nl)),
    forall(goal(Goal), show(Goal)).

expression(Expression) :-
    member(Expression,
           [ 4/2, 7/2, 10**20/10**18, 2**3, 2** -1, 2^(-1),
             (-1)^(-3), 0^(-1), 2**100, 3**50, (-3)**41, 2**0.5, 0/0.0, 1/0.0, max(1, 1.0), min(1, 1.0),
             round(2.5), round(-2.5), round(7), integer(2.5), truncate(1.0e20), ceiling(-0.5),
             float_integer_part(3), 1 << 70, (1 << 70) >> 68, -(1 << 70) >> 200, 1 << -1, 1 >> -3,
             gcd(2**80, 6**40), gcd(0, 0), lcm(4, 6), lcm(2**70, 3), msb(2**70), lsb(2**70), msb(0),
             popcount(2**70 - 1), popcount(-1), getbit(2**70, 70), powm(3, 10**20, 1000007), \ (2**70),
             sign(-(2**70)), abs(-9223372036854775808), float(2**70), float(10**400), "a", [a],
             sqrt(-1), log(-1), acos(2), exp(1000), 1.0e308 * 10, (-8) ** 0.5, 2**70 mod 0, 2**70 // 1.5,
             truncate(log(10**30) * 1000), nexttoward(1, 2), random(1), random(0), min(inf, 3), eval(1 + 1)
           ]).

% Each operator over all pairs of the integers around the sizes where the representation changes.
edge_result(Name, Sum) :-
    member(Name, [+, -, *, //, rem, mod, div, min, max, gcd, /\, \/, xor]),
    findall(Value, ( edge(X), edge(Y), Expression =.. [Name, X, Y], Value is Expression ), Values),
    foldl(mix, Values, 0, Sum).

edge(X) :-
    member(Bits, [1, 31, 60, 63, 64, 130]),
    member(Sign, [1, -1]),
    between(-1, 1, Offset),
    X is Sign * (1 << Bits) + Offset.

mix(Value, Sum0, Sum) :-
    Sum is (Sum0 * 31 + Value) mod 1000000007.

goal(Goal) :-
    member(Goal, [ plus(1, 2, _), plus(1, _, 3), plus(_, 2, 3), plus(_, _, 3), plus(a, 1, _),
                   succ(1152921504606846975, _), succ(_, 1152921504606846976), divmod(-7, 2, _, _),
                   nth_integer_root_and_remainder(2, 17, _, _), nth_integer_root_and_remainder(3, -28, _, _),
                   2**70 =:= 2.0**70, 2**70 < inf, nan =:= nan, nan =\= nan, nan < 1
                 ]).

value(Expression) :-
    catch(Value is Expression, error(Value, _), true),
    writeq(Expression), write(' gives '), writeq(Value), nl.

:- include('show.inc').
