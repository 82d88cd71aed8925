:- module(replacement, []).

origin(replacement).
