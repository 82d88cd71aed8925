% Another name for library(pure_input), whose predicates are loaded on use.

:- module(pio, []).
