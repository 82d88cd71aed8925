% Tabling is built in; programs may still ask for this.

:- module(tabling, []).
