:- module(shouting, [shout/1]).

shout(Word) :- format('~w!~n', [Word]).
