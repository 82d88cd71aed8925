% Reference: swipl
% A ledger: exceptions, cleanup, generated accessors, messages and files.
:- expects_dialect(swi).
:- use_module(library(error)).
:- use_module(library(debug)).
:- set_prolog_flag(double_quotes, string).

term_expansion(fields(Template), Clauses) :-
    Template =.. [Type|Names],
    findall(Clause,
            ( nth1(I, Names, Name),
              atomic_list_concat([Type, Name], '_', Getter),
              same_length(Names, Args), Record =.. [Type|Args], arg(I, Record, Value),
              Clause =.. [Getter, Record, Value] ),
            Clauses).

goal_expansion(cents(Units, Cents), Cents is round(Units * 100)).

fields(entry(id, account, amount)).

:- dynamic([balance/2, journal/1]).
:- meta_predicate atomically(0).
:- initialization(nb_setval(next_id, 1)).

:- if(current_prolog_flag(bounded, false)).
ceiling_cents(X) :- X is 10 ** 20.
:- else.
ceiling_cents(1_000_000_000).
:- endif.

post(Account, Cents) :-
    must_be(atom, Account), must_be(integer, Cents),
    ( retract(balance(Account, Old)) -> true ; existence_error(account, Account) ),
    New is Old + Cents,
    assertz(balance(Account, New)),
    ceiling_cents(Most), assertion(New < Most),
    ( New < 0 -> throw(overdrawn(Account, New)) ; true ),
    b_getval(next_id, Id), Next is Id + 1, nb_setval(next_id, Next),
    debug(ledger, "posted ~w", [Id]),
    assertz(journal(entry(Id, Account, Cents))).

atomically(Goal) :-
    findall(F, ( member(F, [balance(_, _), journal(_)]), F ), Saved),
    setup_call_catcher_cleanup(true, once(Goal), Why,
        ( Why == exit -> true ; retractall(balance(_, _)), retractall(journal(_)), maplist(assertz, Saved) )).

transfer(From, To, Units) :-
    cents(Units, Cents), Debit is -Cents,
    catch(( atomically((post(To, Cents), post(From, Debit))), writeln(ok) ), E, report(E)).

:- multifile prolog:message//1.
prolog:message(overdrawn(Account, Cents)) --> [ '~w would have ~2d'-[Account, Cents], nl, 'refused' ].

report(error(Formal, _)) :- !, print(Formal), nl.
report(E) :-
    phrase(prolog:message(E), Lines),
    print_message_lines(user_output, 'bank: ', Lines),
    print_message(silent, E).

save(File) :-
    setup_call_cleanup(open(File, write, S, [encoding(utf8)]),
                       forall(journal(E), portray_clause(S, E)),
                       close(S)),
    open(File, append, A), format(A, "~q.~n", [note("é", X, Y, X, Y)]), close(A).

main :-
    forall(member(A-B, [ann-50000, 'Bob Jr'-1250]), assertz(balance(A, B))),
    transfer(ann, 'Bob Jr', 120.75), transfer('Bob Jr', ann, 500), transfer(ann, carl, 1),
    transfer("ann", ann, 1), transfer('Bob Jr', ann, 0.1),
    forall(balance(A, B), format("~w~t~10|~t~2d~10+~n", [A, B])),
    forall(bagof(C, E^(journal(E), entry_account(E, A), entry_amount(E, C)), Cs), (print(A-Cs), nl)),
    tmp_file(ledger, File), save(File),
    read_file_to_terms(File, Terms, [encoding(utf8)]), delete_file(File),
    last(Terms, Note), ( Note =@= note("é", P, Q, P, Q) -> writeln(same) ; writeln(different) ),
    length(Terms, N), writeln(N),
    catch(open(File, read, _), error(existence_error(Kind, _), _), writeln(Kind)),
    file_name_extension(Base, Ext, 'ledger.txt'), file_base_name('/a/b/c.pl', Name),
    directory_file_path(data, Name, Path), print([Base, Ext, Path]), nl,
    get_time(T0), statistics(cputime, C0), statistics(runtime, [R0, _]), maplist(number, [T0, C0, R0]),
    call_with_time_limit(5, writeln(in_time)).
