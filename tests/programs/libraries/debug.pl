% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(debug)).
:- include('run_checks.inc').

check(assertion(member(_, [a]))).
check(debugging(topic)).
check((debug(topic(_)), debugging(topic(a)))).
check((nodebug(topic(_)), debug(topic(a), "unseen ~w", [x]), \+ debugging(topic(a)))).
check(Cause^catch(assertion(1 > 2), error(assertion_error(Cause, _), _), true)).
