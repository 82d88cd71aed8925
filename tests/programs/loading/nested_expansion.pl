% A hook may give lists within its list.
% Reference: swipl

:- expects_dialect(swi).

term_expansion(parts, [[part(1), [part(2)]], [], (part(3) :- true), [(:- dynamic(spare/1))]]).

parts.

main :-
    forall(part(Number), writeln(Number)),
    \+ spare(_).
