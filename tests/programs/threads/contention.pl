% Several threads at once on the database, the atoms, the tables and the streams.
% It has no reference: what SWI-Prolog 9.0.4 prints varies from run to run.

:- expects_dialect(swi).
:- dynamic item/2, token/1, rule/2, counter/1, stable/1.
:- thread_local mine/1.
:- table path/2.

main :-
    forall(member(Check, [asserts, retracts, views, counting, flags, symbols, atoms, rules, tables, captures]),
           ( call(Check, Result), format("~w: ~q~n", [Check, Result]) )).

% Runs Goal(1) to Goal(4), each on its own thread.
together(Goal, Statuses) :-
    findall(T, ( between(1, 4, N), thread_create(call(Goal, N), T, []) ), Threads),
    maplist(thread_join, Threads, Statuses).

asserts(Statuses-Count) :-
    together(add_items, Statuses),
    aggregate_all(count, item(_, _), Count).

add_items(N) :-
    forall(between(1, 500, I), ( assertz(item(N, I)), assertz(mine(I)) )),
    findall(I, item(N, I), Shared),
    findall(I, mine(I), Shared),
    numlist(1, 500, Shared).

% Every thread searches the one predicate while the others remove clauses ahead of it.
retracts(Statuses-Left) :-
    forall(between(1, 1000, I), assertz(token(I))),
    together(remove_tokens, Statuses),
    aggregate_all(count, token(_), Left).

remove_tokens(N) :-
    forall(( token(I), I mod 4 + 1 =:= N ), retract(token(I))).

% A search sees each clause that was there when it began, once and in order.
views(Statuses) :-
    forall(between(1, 100, I), assertz(stable(I))),
    together(read_or_churn, Statuses).

read_or_churn(N) :-
    numlist(1, 100, All),
    forall(between(1, 20, Round),
           (   N mod 2 =:= 0
           ->  findall(I, ( stable(I), integer(I) ), All)
           ;   forall(between(1, 20, I), ( asserta(stable(N-Round-I)), assertz(stable(N-I)) )),
               retractall(stable(N-_-_)),
               retractall(stable(N-_))
           )).

counting(Statuses-Total) :-
    assertz(counter(0)),
    together(count_up, Statuses),
    counter(Total).

count_up(_) :-
    forall(between(1, 300, _), with_mutex(counter, ( retract(counter(C)), D is C + 1, assertz(counter(D)) ))).

flags(Statuses-Total) :-
    flag(hits, _, 7),
    together(hit, Statuses),
    flag(hits, Total, Total).

hit(_) :-
    forall(between(1, 2000, _), flag(hits, N, N + 1)).

symbols(Statuses-Next) :-
    together(make_symbols, Statuses),
    gensym(s, Next).

make_symbols(_) :-
    forall(between(1, 2000, _), gensym(s, _)).

% Atoms that only a waiting thread, a running thread or a queue holds outlast the sweeps of the others.
atoms(Statuses-Waiter-Text) :-
    thread_create(( atom_concat(held_, here, A), thread_get_message(go), atom_length(A, 9) ), T, []),
    message_queue_create(Queue),
    \+ \+ ( atom_concat(in_a_, queue, Sent), thread_send_message(Queue, Sent) ),
    together(churn_atoms, Statuses),
    thread_send_message(T, go),
    thread_join(T, Waiter),
    thread_get_message(Queue, Text).

churn_atoms(N) :-
    findall(A, ( between(1, 50, I), atomic_list_concat([kept, N, I], '_', A) ), Kept),
    forall(between(1, 600, I),
           (   atomic_list_concat([dropped, N, I], '_', _),
               ( I mod 200 =:= 0 -> garbage_collect_atoms ; true )
           )),
    forall(nth1(I, Kept, A), ( format(codes(Codes), "kept_~d_~d", [N, I]), atom_codes(A, Codes) )).

% A rule is retracted, and its code swept, while another thread is in the middle of it.
rules(Status-Statuses) :-
    thread_self(Me),
    assertz(( rule(waits, X) :- thread_send_message(Me, inside), thread_get_message(Y), X = f(Y, end) )),
    thread_create(rule(waits, f(go, end)), T, []),
    thread_get_message(inside),
    retractall(rule(waits, _)),
    together(churn_rules, Statuses),
    thread_send_message(T, go),
    thread_join(T, Status).

churn_rules(N) :-
    forall(between(1, 150, I),
           (   assertz(( rule(N, X) :- succ(I, Y), X is Y * N )),
               rule(N, Found),
               Found =:= (I + 1) * N,
               retractall(rule(N, _)),
               ( I mod 50 =:= 0 -> garbage_collect_atoms ; true )
           )).

tables(Statuses) :-
    together(count_paths, Statuses).

count_paths(_) :-
    forall(between(1, 3, _), ( aggregate_all(count, path(_, _), 144), abolish_all_tables )).

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

edge(X, Y) :- between(1, 12, X), Y is X mod 12 + 1.

% Each thread has its own current output.
captures(Statuses) :-
    together(capture, Statuses).

capture(N) :-
    with_output_to(codes(Codes), forall(between(1, 500, _), write(N))),
    Code is 0'0 + N,
    length(Codes, 500),
    maplist(==(Code), Codes).
