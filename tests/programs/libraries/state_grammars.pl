% Reference: swipl
:- expects_dialect(swi).
:- include('run_checks.inc').
:- dynamic([declared/1], []).

step(Before, After) :- After is Before + 1.

check(call_dcg((step, step), 0, _)).
check(call_dcg(([a], [b]), _, [])).
check(blob(a, _)).
check(blob([], _)).
check(blob(f(x), _)).
check(declared(_)).
