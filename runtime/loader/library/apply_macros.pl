% Programs import this to have maplist/N and its kin specialised, which the compiler always does.

:- module(apply_macros, []).
