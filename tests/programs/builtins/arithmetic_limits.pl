% Where Ferrolog follows the standard rather than GNU Prolog, and the limits of evaluation.

main :-
    forall(expression(Expression), value(Expression)),
    forall(goal(Goal), show(Goal)),
    nest(left, 200000, 0, Left), nest(right, 200000, 0, Right),
    Sum is Left + Right, write(Sum), nl,
    nest(right, 3, Cycle, Cycle),
    catch(_ is Cycle, error(type_error(Type, _), _), (write(Type), nl)).

expression(Expression) :-
    member(Expression,
           [ 2^(-1), 0^(-1), 0** -1, log(0), sqrt(-1), 1.0e308 * 10, exp(1000), round(2.5), round(-2.5),
             round(0.49999999999999994), truncate(3), first + second, 2^(2^40), 7^(10^12), 1 << (1 << 80),
             0 << (1 << 80), 1^(10^30), truncate(inf), inf - inf, 9007199254740993 / 1, log2(1 << 2000),
             10^400 / (4 * 10^399), -9223372036854775808 // -1
           ]).

goal(Goal) :-
    member(Goal, [ 9007199254740993 > 9007199254740992.0, 9007199254740993 =:= 9007199254740992.0,
                   10^400 > 1.0e308, 0 - 10^400 > -inf, inf + 1 =:= inf, first < second
                 ]).

nest(_, 0, Expression, Expression) :- !.
nest(Side, N, Inner, Expression) :-
    (   Side == left
    ->  Outer = Inner + 1
    ;   Outer = 1 + Inner
    ),
    M is N - 1,
    nest(Side, M, Outer, Expression).

value(Expression) :-
    catch(Value is Expression, error(Value, _), true),
    writeq(Expression), write(' gives '), writeq(Value), nl.

:- include('show.inc').
