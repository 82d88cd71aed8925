:- module(stack, [push/3]).

push(Item, Stack, [Item|Stack]).

pop([Item|Stack], Item, Stack).
