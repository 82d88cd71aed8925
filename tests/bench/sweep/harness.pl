% Times each clause of job(Name, N) at two sizes, and prints `Name Small Large` in microseconds.
% A job does work in proportion to N. Only what follows start/0 is timed.

:- dynamic(started/1).

main :-
    findall(Name, job(Name, 10), Names),
    forall(member(Name, Names), report(Name)).

report(Name) :-
    now(Start),
    mean_time(Name, 2000, Start, 1, 0, Small),
    now(Middle),
    mean_time(Name, 20000, Middle, 1, 0, Large),
    format('~a ~1f ~1f~n', [Name, Small, Large]).

% Many runs make up for a clock that counts milliseconds, and more if most of each is preparation.
mean_time(Name, N, Start, Runs, Sum0, Mean) :-
    \+ \+ job(Name, N),
    now(End),
    retract(started(Begin)),
    Sum is Sum0 + End - Begin,
    (   Sum < 0.05,
        End - Start < 0.5
    ->  Next is Runs + 1,
        mean_time(Name, N, Start, Next, Sum, Mean)
    ;   Mean is Sum / Runs * 1.0e6
    ).

start :-
    retractall(started(_)),
    now(Time),
    assertz(started(Time)).

now(Seconds) :-
    (   catch(statistics(cputime, Seconds), _, fail)
    ->  true
    ;   statistics(cpu_time, [Milliseconds, _]),
        Seconds is Milliseconds / 1000.0
    ).

each(N, I) :- start, between(1, N, I).

numbers(N, Numbers) :- findall(X, ( between(1, N, I), X is I * 7919 mod 100003 ), Numbers).

pairs(N, Pairs) :- findall(X-I, ( between(1, N, I), X is I * 7919 mod 100003 ), Pairs).

letters(N, Codes) :- findall(Code, ( between(1, N, I), Code is 97 + I * I mod 26 ), Codes).

numbered(Prefix, I, Atom) :- number_codes(I, Codes), atom_codes(Digits, Codes), atom_concat(Prefix, Digits, Atom).

sample(I, reading(I, 'North Pier', [wind-2.5, tide-X], X, a+b*c)).

scratch(Mode, Options, Stream) :- open('sweep.tmp', Mode, Stream, Options).

lines_in_file(N) :-
    scratch(write, [], Out),
    forall(( between(1, N, I), sample(I, Term) ), ( writeq(Out, Term), write(Out, '.\n') )),
    close(Out).
