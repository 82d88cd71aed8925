:- module(_, []).

origin(renamed).
only_in_renamed.
