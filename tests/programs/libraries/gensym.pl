% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(gensym)).
:- include('run_checks.inc').

check((gensym(a, _), gensym(a, _), gensym(b, _))).
check((reset_gensym(a), gensym(a, _), gensym(b, _))).
check((reset_gensym, gensym(b, _))).
