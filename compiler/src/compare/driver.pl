% Runs one query in any of the compared systems, and marks each event in the program's output.
% It calls no library predicate, since the program may define its own.

ferrolog_compare(QueryFile, Limit) :-
    open(QueryFile, read, Stream),
    read_term(Stream, Query, [variable_names(Names)]),
    close(Stream),
    ferrolog_compare_shown(Names, Shown),
    (   catch(current_prolog_flag(version, Version), _, fail) -> true ; Version = 0 ),
    ferrolog_compare_mark(start, Version),
    ferrolog_compare_clock(Before),
    (   catch(ferrolog_compare_answers(Query, Shown, Limit), Ball, ferrolog_compare_ball(Ball)),
        fail
    ;   true
    ),
    ferrolog_compare_clock(After),
    Time is After - Before,
    ferrolog_compare_mark(end, Time).

ferrolog_compare_answers(Query, Shown, Limit) :-
    ferrolog_compare_set_count(0),
    call(Query),
    ferrolog_compare_term(answer, Shown),
    Limit > 0,
    ferrolog_compare_count(Earlier),
    Count is Earlier + 1,
    ferrolog_compare_set_count(Count),
    Count >= Limit,
    !.

% SWI-Prolog 10 halts by an exception.
% The context of an error is dropped here, since it may be in a syntax that only its system reads.
ferrolog_compare_ball(Ball) :-
    (   Ball = unwind(halt(Status)), integer(Status)
    ->  halt(Status)
    ;   Ball = error(Formal, _)
    ->  ferrolog_compare_term(error, error(Formal, _))
    ;   ferrolog_compare_term(error, Ball)
    ).

:- dynamic(ferrolog_compare_count/1).

ferrolog_compare_set_count(Count) :-
    retractall(ferrolog_compare_count(_)),
    assertz(ferrolog_compare_count(Count)).

ferrolog_compare_shown([], []).
ferrolog_compare_shown([Name = Value|Names], Shown) :-
    (   sub_atom(Name, 0, 1, _, '_') -> Shown = Rest ; Shown = [Name = Value|Rest] ),
    ferrolog_compare_shown(Names, Rest).

ferrolog_compare_clock(Time) :-
    catch(statistics(runtime, [Time|_]), _, Time = 0).

ferrolog_compare_term(Kind, Term) :-
    (   \+ acyclic_term(Term)
    ->  ferrolog_compare_mark(cyclic, Kind)
    ;   catch(current_prolog_flag(prolog_name, 'GNU Prolog'), _, fail)
    ->  ferrolog_compare_line(Kind, ferrolog_compare_pieces(Term))
    ;   term_variables(Term, Variables),
        ferrolog_compare_any_domain(Variables)
    ->  ferrolog_compare_domains(Term, Plain),
        ferrolog_compare_mark(Kind, Plain)
    ;   ferrolog_compare_mark(Kind, Term)
    ).

ferrolog_compare_any_domain([Variable|Variables]) :-
    (   ferrolog_compare_domain(Variable, _) -> true ; ferrolog_compare_any_domain(Variables) ).

ferrolog_compare_domain(Variable, Domain) :-
    catch(fd_var(Variable), _, fail),
    fd_size(Variable, Size),
    (   Size =< 300000
    ->  fd_dom(Variable, Values),
        Domain = '$domain'(Values)
    ;   fd_min(Variable, Min),
        fd_max(Variable, Max),
        Domain = '$domain'(Min, Max, Size)
    ).

% Each system writes a finite-domain variable in a way of its own.
ferrolog_compare_domains(Term, Plain) :-
    (   ferrolog_compare_domain(Term, Domain)
    ->  Plain = Domain
    ;   \+ compound(Term)
    ->  Plain = Term
    ;   Term =.. [Name|Arguments],
        ferrolog_compare_each(Arguments, Plains),
        Plain =.. [Name|Plains]
    ).

ferrolog_compare_each([], []).
ferrolog_compare_each([Term|Terms], [Plain|Plains]) :-
    ferrolog_compare_domains(Term, Plain),
    ferrolog_compare_each(Terms, Plains).

% GNU Prolog's writer recurses on the native stack, and its term_variables/2 has a fixed limit.
% Its variables never move, so they keep their names from one piece to the next.
ferrolog_compare_pieces(Term) :-
    (   compound(Term)
    ->  functor(Term, Name, Arity),
        (   Term = [Head|Tail]
        ->  write(user_output, '['),
            ferrolog_compare_elements(Head, Tail)
        ;   ferrolog_compare_write(Name),
            write(user_output, '('),
            ferrolog_compare_arguments(1, Arity, Term)
        )
    ;   fd_var(Term)
    ->  ferrolog_compare_domain(Term, Domain),
        ferrolog_compare_pieces(Domain)
    ;   ferrolog_compare_write(Term)
    ).

ferrolog_compare_elements(Head, Tail) :-
    ferrolog_compare_pieces(Head),
    (   compound(Tail),
        Tail = [Next|Rest]
    ->  write(user_output, ','),
        ferrolog_compare_elements(Next, Rest)
    ;   write(user_output, '|'),
        ferrolog_compare_pieces(Tail),
        write(user_output, ']')
    ).

ferrolog_compare_arguments(Position, Arity, Term) :-
    arg(Position, Term, Argument),
    ferrolog_compare_pieces(Argument),
    (   Position < Arity
    ->  write(user_output, ','),
        Next is Position + 1,
        ferrolog_compare_arguments(Next, Arity, Term)
    ;   write(user_output, ')')
    ).

ferrolog_compare_write(Term) :-
    write_term(user_output, Term, [quoted(true), ignore_ops(true), numbervars(false)]).

ferrolog_compare_mark(Kind, Term) :-
    ferrolog_compare_line(Kind, ferrolog_compare_write(Term)).

ferrolog_compare_line(Kind, Writer) :-
    write(user_output, '<ferrolog-compare>'),
    write(user_output, Kind),
    write(user_output, ' '),
    call(Writer),
    nl(user_output),
    flush_output(user_output).
