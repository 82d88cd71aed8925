% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(time)).

:- dynamic(rang/1).

spin :- repeat, fail.

until_rung(Name) :- repeat, rang(Name), !.

main :-
    catch(( alarm(0.01, throw(late), _, [remove(true)]), spin ), Ball, writeln(Ball)),
    alarm(0.01, assertz(rang(first)), First, [install(false)]),
    alarm(0.02, assertz(rang(second)), Second),
    until_rung(second),
    ( rang(first) -> writeln(early) ; writeln(waited) ),
    install_alarm(First, 0.01),
    until_rung(first),
    remove_alarm(Second),
    alarm(1000, assertz(rang(third)), Third),
    current_alarm(_, _, Third, Status),
    writeln(Status),
    uninstall_alarm(Third),
    findall(Name, rang(Name), Names),
    writeln(Names).
