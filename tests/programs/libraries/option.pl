% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(option)).
:- include('run_checks.inc').

check(option(size(_), [a(1),size(2),size(3)])).
check(option(size(3), [size(2),size(3)])).
check(option(size(_), [size=4])).
check(option(size(_), [], 9)).
check(option(size(9), [size(2)], 9)).
check(select_option(size(_), [a(1),size(2),b(3)], _)).
check(select_option(size(_), [a(1)], _, 9)).
check(merge_options([b(1),a(2)], [c(3),a(4)], _)).
