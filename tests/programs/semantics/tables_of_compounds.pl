% Static tables are indexed by whole terms, floats and big integers too.
% Reference: gprolog
road(p(0, 0), p(0, 1), 1.5).
road(p(0, 1), p(1, 1), 2.5).
road(p(0, 0), p(1, 0), 2.5).
road(p(1, 0), p(1, 1), 0.5).
road(p(1, 1), p(2, [a, 1.0]), 1.5).
road(p(2, [a, 1.0]), p(0, 0), 3.0).
road(p(2, [a, 2.0]), home, 3.0).
road(home, p(0, 0), 0.0).
road(p(0, 0), home, 3).
road(q(0, 0), [], 1.5).
road([p(0, 0)], p(0, 0), 1.5).

from(Place, Roads) :- findall(To-Length, road(Place, To, Length), Roads).
of_length(Length, Roads) :- findall(From, road(From, _, Length), Roads).
from_grid(X, Y, Roads) :- findall(To, road(p(X, Y), To, _), Roads).

main :-
    forall(member(Place, [p(0, 0), p(2, [a, 1.0]), p(2, [a, _]), p(_, 0), p(9, 9), q(0, 0), home, [p(0, 0)], [_], 1.5]),
           (from(Place, Roads), write(Roads), nl)),
    forall(member(Length, [1.5, 3.0, 3, 7.0]), (of_length(Length, Roads), write(Roads), nl)),
    forall((member(X, [0, 1, _]), member(Y, [0, 1])), (from_grid(X, Y, Roads), write(Roads), nl)),
    forall(road(From, p(1, 1), 2.5), (write(From), nl)).
