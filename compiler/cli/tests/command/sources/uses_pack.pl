:- use_module(library(shouting)).
