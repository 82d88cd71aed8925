% Programs import this for time/1 and statistics/0,2, which are built in.

:- module(statistics, []).
