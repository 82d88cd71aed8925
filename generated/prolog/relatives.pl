% The family's facts arrive at run time.

:- dynamic(parent/2).
:- dynamic(male/1).
:- dynamic(female/1).
