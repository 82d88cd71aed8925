:- module(greeting, [greet/1]).

greet(Word) :- writeln(Word).
