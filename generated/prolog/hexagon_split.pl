% The search of hexagon.pl, split by its first cell, for the benchmark. SWI-Prolog runs it too.

% split(+Threads, +Rounds, -Count): so many threads take first cells from a queue, and search
% from each Rounds times. They find Count hexagons in all.
split(Threads, Rounds, Count) :-
    findall(count_from(First, Rounds, _), between(1, 19, First), Goals),
    concurrent(Threads, Goals, []),
    aggregate_all(sum(Found), member(count_from(_, _, Found), Goals), Count).

count_from(First, Rounds, Count) :-
    aggregate_all(count, ( between(1, Rounds, _), upright_hexagon([First|_]) ), Count).
