% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(backcomp)).
:- use_module(library(quintus)).
:- use_module(library(varnumbers)).
:- include('run_checks.inc').

check(concat(_, b, ab)).
check(string_to_list(_, `ab`)).
check(substring(hello, 2, 3, _)).
check(merge([a,c], [b,c], _)).
check(merge_set([a,c], [b,c], _)).
check(sublist(integer, [1,a], _)).
check(on_exception(_, raise_exception(ball), true)).
check(simple(f(x))).
check(genarg(_, f(a, b), _)).
check((abs(-2, _), sqrt(4, _), pow(2, 3, _), floor(2.5, _), sign(-3, _))).
check(L^(open_string("ab\ncd", S), skip_line(S), read_line_to_string(S, L))).
check(varnumbers(f('$VAR'(1), '$VAR'(0), '$VAR'(1)), _)).
check(N^max_var_number(f('$VAR'(4)), -1, N)).
