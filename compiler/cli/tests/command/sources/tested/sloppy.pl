first(['é'|Tail], "a").
go :- frist(_, _).
