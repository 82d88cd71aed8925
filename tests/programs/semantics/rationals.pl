% Rational numbers as constants, keys and operands, beside integers and floats.
% Reference: swipl
:- expects_dialect(swi).

kind(X, integer) :- integer(X).
kind(X, float) :- float(X).
kind(X, number) :- number(X).
kind(X, atomic) :- atomic(X).
kind(X, rational) :- rational(X).

named(1r2, half).
named(-1r2, minus_half).
named(1r36893488147419103232, tiny).
named(0.5, float).
named(1, one).

:- dynamic stored/2.
:- table twice/2.
twice(X, Y) :- Y is 2 * X.

quotients(0, _, []) :- !.
quotients(N, Divisor, [Q|Qs]) :- Q is N / Divisor, M is N - 1, quotients(M, Divisor, Qs).

show(Expression) :-
    catch(Value is Expression, error(Value, _), true),
    format("~q = ~q~n", [Expression, Value]).

main :-
    forall(member(X, [1r3, 2, 0.5]), ( findall(K, kind(X, K), Ks), print(X-Ks), nl )),
    forall(( member(E, [2r4, 1r2 - 1, 1 rdiv 2 ** 65, 1r2 * 2]), V is E, named(V, Name) ), writeln(Name)),
    forall(named(Key, Name), assertz(stored(Key, Name))),
    stored(-1r2, Found), twice(-1r6, Third), writeln(Found/Third),
    forall(( member(F, [floor, ceiling, round, truncate, integer, sign, abs, float_integer_part, float_fractional_part]),
             member(X, [5r2, -5r2, -1r3, 5r3]), E =.. [F, X] ),
           show(E)),
    maplist(show, [8 ** 1r3, 4r9 ** -1r2, 2 ** 1r2, -8 ** 1r3, 1r2 ** 0.5, 1r2 ** 0, 0 ** -1r2, 1r2 / 2, 1r2 / 0, 1r2 // 2,
                   1r2 mod 2, 1r2 rdiv 0.5, 0 rdiv 5, 3 rdiv -6, max(1r2, 0.4), min(1r2, 1), - (1r2), float(1r3),
                   rational(0.25), rational(-3.0), rationalize(-0.75), rationalize(3.14159), numerator(-2r6),
                   denominator(5), numerator(0.5), sqrt(1r4)]),
    msort([1, 1r2, 0.5, -1r3, 100000000000000000000, 0.25, 1r3], Sorted), print(Sorted), nl,
    forall(member(T, [1r3 < 1r2, 1r2 =:= 0.5, 1r3 > 0, 1r3 < inf, 2 > 3r2, 1r2 == 0.5]), ( T -> writeln(yes) ; writeln(no) )),
    format("~3f ~0f ~2f ~2e ~q~n", [2r3, 5r2, -1r8, 1r3, [1 - -1r2, - (1r2), 1r2 ** 2]]),
    atom_length(-1r3, Length), number_codes(Read, "10r4"), print(Length-Read), nl,
    quotients(3, 2, Rough), set_prolog_flag(prefer_rationals, true), quotients(3, 2, Exact), print(Rough-Exact), nl.
