% Reference: swipl
% A project scheduler: critical path, list scheduling on workers, and a Gantt chart in columns.
:- expects_dialect(swi).
:- use_module(library(ugraphs)).
:- use_module(library(option)).

:- op(700, xfx, takes).
:- op(710, xfx, after).
:- dynamic earliest/2.

design takes 3 after [].
backend takes 6 after [design].
frontend takes 4 after [design].
database takes 2 after [design].
docs takes 3 after [backend, frontend].
tests takes 4 after [backend, database].
release takes 1 after [docs, tests].

finish(Task, End) :- earliest(Task, End), !.
finish(Task, End) :-
    Task takes Days after Needs,
    maplist(finish, Needs, Ends),
    max_list([0|Ends], Start),
    End is Start + Days,
    asserta(earliest(Task, End)).

critical(Task, Path) :-
    Task takes _ after Needs,
    (   aggregate_all(max(E, N), (member(N, Needs), finish(N, E)), max(_, Last))
    ->  critical(Last, Before), append(Before, [Task], Path)
    ;   Path = [Task]
    ).

schedule(Options, Slots) :-
    option(workers(N), Options, 1),
    findall(A-B, (B takes _ after Needs, member(A, Needs)), Edges),
    vertices_edges_to_ugraph([], Edges, Graph),
    top_sort(Graph, Order),
    findall(0-W, (between(1, N, I), atom_concat(w, I, W)), Free),
    foldl(place, Order, Free-[], _-Reversed),
    reverse(Reversed, Slots).

place(Task, Free0-Slots, Free-[slot(Task, W, Start, End)|Slots]) :-
    Task takes Days after Needs,
    min_member(Idle-W, Free0),
    aggregate_all(max(T), (T = Idle ; member(N, Needs), memberchk(slot(N, _, _, T), Slots)), Start),
    End is Start + Days,
    select(Idle-W, Free0, End-W, Free), !.

gantt(Slots) :-
    format("~w~t~10|~w~t~8+~w~n~`-t~44|~n", [task, worker, days]),
    forall(order_by([asc(S), desc(E)], member(slot(T, W, S, E), Slots)),
           ( Length is E - S, upcase_atom(W, Name),
             format("~a~t~10|~a~t~8+~*c~*c~n", [T, Name, S, 0'., Length, 0'#]) )),
    aggregate_all(max(E), member(slot(_, _, _, E), Slots), Span),
    forall(aggregate(sum(E - S), T^member(slot(T, W, S, E), Slots), Busy),
           ( Share is 100 * Busy / Span, format("~w is busy ~1f% of ~d days~n", [W, Share, Span]) )).

main :-
    critical(release, Path), atomic_list_concat(Path, ' -> ', Text), writeln(Text),
    forall(member(Options, [[], [workers(2)], [colour(no), workers=3]]),
           ( schedule(Options, Slots), gantt(Slots), nl )),
    predicate_property(earliest(_, _), number_of_clauses(N)), writeln(memoised:N),
    once(X takes Y after [backend|Z]), print(X takes Y after Z), nl,
    write_canonical([X takes Y, "text", 'A b'|_]), nl,
    date_time_stamp(date(2024, 2, 27, 9, 30, 0, 0, -, -), Stamp),
    finish(release, Days), Due is Stamp + Days * 86400,
    stamp_date_time(Due, Date, 'UTC'),
    format_time(atom(When), '%a %d %b %Y, %H:%M', Date), writeln(When).
