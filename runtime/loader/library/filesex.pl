% Programs import this for the predicates on files, which are built in.

:- module(filesex, []).
