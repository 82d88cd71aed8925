% A continuation whose parts have been changed is refused.
:- expects_dialect(swi).

walk(List, Length) :- shift(pause), length(List, Length), writeln(List).

try(Part) :- catch(call_continuation([Part]), error(type_error(Type, _), _), writeln(refused(Type))).

main :-
    reset(walk([a], _), pause, call_continuation([Part])),
    Part =.. [Name, Key|Terms],
    findall(7, member(_, Terms), Numbers),
    forall(member(Arguments, [[Key|Numbers], [Key], [Key, extra|Terms], [other|Terms], [Key|Terms]]),
           ( Forged =.. [Name|Arguments], try(Forged) )).
