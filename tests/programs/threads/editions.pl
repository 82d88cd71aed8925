% Threads read dynamic facts without a turn, and still see each change, and their own view of it.

:- expects_dialect(swi).
:- dynamic price/2, part/2, era/1, named/2.
:- thread_local mine/1.

main :-
    forall(between(1, 40, N), ( Cost is N * N, assertz(price(N, Cost)), assertz(part(N, of(N, [N, _], 1.5, "s"))) )),
    assertz(part(_, any)),
    forall(member(Check, [sums, parts, updates, open_search, atoms, locals, waking]),
           ( call(Check, Result), format("~w: ~q~n", [Check, Result]) )).

together(Goal, Statuses) :-
    findall(T, ( between(1, 3, N), thread_create(call(Goal, N), T, []) ), Threads),
    maplist(thread_join, Threads, Statuses).

sums(Statuses) :- together(add_prices, Statuses).

add_prices(_) :-
    forall(between(1, 60, _), ( total(40, 0, 22140), aggregate_all(count, price(_, _), 40), \+ price(41, _) )).

total(0, Sum, Sum) :- !.
total(N, Sum0, Sum) :- price(N, Cost), Sum1 is Sum0 + Cost, M is N - 1, total(M, Sum1, Sum).

parts(Statuses) :- together(read_parts, Statuses).

% The soft cut is general code.
read_parts(_) :-
    forall(( between(1, 10, _), between(1, 40, N) ),
           (   findall(P, part(N, P), [of(N, [N, Free], 1.5, "s"), any]),
               var(Free),
               once(part(N, of(_, [M|_], _, _))),
               M == N,
               findall(K, ( part(K, of(N, _, _, _)) *-> true ; K = none ), [N])
           )).

% A change that comes before a message is seen by whoever gets that.
updates(Status) :-
    assertz(era(0)),
    thread_self(Main),
    thread_create(follow(Main), Reader, []),
    forall(between(1, 40, Era),
           ( retract(era(_)), assertz(era(Era)), thread_send_message(Reader, Era), thread_get_message(seen) )),
    thread_join(Reader, Status).

follow(Main) :-
    forall(between(1, 40, _),
           (   thread_get_message(Era),
               findall(Seen, ( between(1, 100, _), era(Seen) ), All),
               thread_send_message(Main, seen),
               sort(All, [Era])
           )).

% A search that has begun keeps its facts through many changes.
open_search(Count-Sum) :-
    add_prices(_),
    findall(Cost, ( price(N, Cost), retract(price(N, _)), Dearer is Cost + 1, assertz(price(N, Dearer)),
                    forall(between(1, 300, _), price(N, Dearer)), sleep(0) ), Costs),
    length(Costs, Count),
    sum_list(Costs, Sum).

% Atoms that only a retracted fact has named outlive a sweep, in a thread that has read them.
atoms(Statuses) :-
    rename(0),
    thread_create(forall(between(1, 20, N), ( rename(N), garbage_collect_atoms )), Writer, []),
    together(read_names, Readers),
    thread_join(Writer, Written),
    Statuses = [Written|Readers].

rename(N) :-
    findall(Old, named(_, Old), Olds),
    atom_concat(name_, N, Name),
    assertz(named(N, Name)),
    forall(member(Old, Olds), retract(named(_, Old))).

read_names(_) :-
    forall(between(1, 20, _),
           (   findall(N-Name, ( between(1, 100, _), named(N, Name) ), Pairs),
               forall(member(N-Name, Pairs), atom_concat(name_, N, Name))
           )).

locals(Statuses) :- together(read_own, Statuses).

read_own(N) :-
    assertz(mine(N)),
    forall(between(1, 10, _), ( forall(( between(1, 100, _), mine(M) ), M == N), sleep(0.001) )).

waking(Even) :-
    add_rounds(10),
    freeze(N, N mod 10 =:= 0),
    findall(N, price(N, _), Even).

add_rounds(Rounds) :- forall(( between(1, Rounds, _), price(N, _) ), price(N, _)).
