:- module(shapes, [area/2]).

area(square(Side), Area) :- Area is Side * Side.
