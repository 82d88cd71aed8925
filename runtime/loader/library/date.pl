% Programs import this for the predicates on dates, which are built in.

:- module(date, []).
