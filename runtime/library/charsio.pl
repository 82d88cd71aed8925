% Programs import this for the predicates that read and write lists of characters, which are built in.

:- module(charsio, []).
