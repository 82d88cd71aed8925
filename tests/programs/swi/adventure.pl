% Reference: swipl
% A text adventure: dynamic state, a word parser, and commands read line by line.
:- expects_dialect(swi).
:- use_module(library(readutil)).

:- dynamic i_am_at/1, at/2, holding/1, locked/1.
:- discontiguous path/3, describe/1.
:- retractall(at(_, _)), retractall(i_am_at(_)).

i_am_at(hall).
locked(vault).

path(hall, north, library).
describe(hall) :- writeln("You are in a draughty hall. Stairs lead down.").
path(hall, down, cellar).
path(library, south, hall).
describe(library) :- writef("Shelves tower over you.\nA door to the %w has a %w lock.\n", [east, brass]).
path(library, east, vault).
path(cellar, up, hall).
describe(cellar) :-
    (   holding(lamp)
    ->  write('The lamp shows barrels and cobwebs.'), nl
    ;   ansi_format([bold], "It is pitch dark.~n", [])
    ).
path(vault, west, library).
describe(vault) :- format("~`*t~30|~n~t~a~t~30|~n~`*t~30|~n", ['THE VAULT']).

at(lamp, library).
at('brass key', cellar).
at(crown, vault).

command(go(D)) --> [go], !, direction(D).
command(go(D)) --> direction(D).
command(take(T)) --> ( [take] ; [pick, up] ), thing(T).
command(drop(T)) --> [drop], thing(T).
command(inventory) --> [i] | [inventory].
command(look) --> [look].

direction(D) --> [W], { member(D, [north, south, east, west, up, down]), sub_atom(D, 0, _, _, W) }, !.
thing(T) --> [the], !, thing(T).
thing(T, Words, []) :- Words \= [], atomic_list_concat(Words, ' ', T).

do(go(D)) :-
    i_am_at(Here), path(Here, D, There), !,
    (   locked(There), \+ holding('brass key')
    ->  writeln('The door is locked.')
    ;   ignore(retract(locked(There))),
        retract(i_am_at(Here)), asserta(i_am_at(There)), do(look)
    ).
do(go(_)) :- writeln("You can't go that way.").
do(take(T)) :- i_am_at(P), visible(P), retract(at(T, P)), !, assert(holding(T)), format("Taken: ~q.~n", [T]).
do(take(T)) :- format("I see no ~w here.~n", T).
do(drop(T)) :- retract(holding(T)), !, i_am_at(P), assertz(at(T, P)), writeln(dropped).
do(drop(_)) :- writeln("You aren't holding it!").
do(inventory) :-
    (   setof(T, holding(T), Ts)
    ->  forall(nth1(I, Ts, T), (tab(2), format("~d. ~w~n", [I, T])))
    ;   writeln("Nothing.")
    ).
do(look) :-
    i_am_at(P), describe(P),
    forall((visible(P), at(T, P)), format("There is a ~w here.~n", [T])).

visible(P) :- P \== cellar, ! ; holding(lamp).

words(Line, Words) :-
    string_lower(Line, Lower),
    normalize_space(string(Tidy), Lower),
    split_string(Tidy, " ", ".!,", Parts),
    exclude(==(""), Parts, Kept),
    maplist([S, A]>>atom_string(A, S), Kept, Words).

play(In) :-
    repeat,
    read_line_to_string(In, Line),
    (   Line == end_of_file
    ->  !
    ;   format("> ~s~n", [Line]),
        flag(turns, N, N + 1),
        words(Line, Words),
        ( phrase(command(C), Words) -> once(do(C)) ; writeln("Eh?") ),
        holding(crown), !,
        flag(turns, Turns, Turns),
        format("You win in ~D turns!~n", [Turns])
    ).

main :-
    open_string("Look\nd\ntake brass key\nup\ngo   NORTH!\ne\nxyzzy\npick up the lamp.\ns\nd\n\c
                 take the brass key\ni\nu\nw\nn\ndrop lamp\ndrop lamp\ne\ntake crown\nlook\n", In),
    play(In),
    close(In),
    listing(holding/1),
    listing(at/2).
