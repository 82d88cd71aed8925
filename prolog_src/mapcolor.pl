% Colouring a map with four colours. The knowledge base has is_adjacent(A, B) for each border,
% listed one way or both ways.

% mapcolor(-Colouring): Colouring has [Country, Colour] for each country, sorted by name, and no two
% neighbours have the same colour.
mapcolor(Colouring) :-
    findall(Country, border(Country, _), Mentions),
    sort(Mentions, Countries),
    blank_map(Countries, Map),
    regions(Map, Map, Regions),
    paint(Regions),
    Colouring = Map.

colours([red, white, blue, gold]).

border(A, B) :-
    is_adjacent(A, B).
border(A, B) :-
    is_adjacent(B, A).

% blank_map(+Countries, -Map): one entry for each country, with its colour still unbound.
blank_map([], []).
blank_map([Country|Countries], [[Country, _]|Map]) :-
    blank_map(Countries, Map).

% regions(+Entries, +Map, -Regions): region(Colour, Around) for each entry. Around shares its
% variables with the neighbours' entries, so painting a region shows in all that touch it.
regions([], _, []).
regions([[Country, Colour]|Entries], Map, [region(Colour, Around)|Regions]) :-
    findall(Neighbour, ( border(Country, Neighbour), Neighbour \== Country ), Found),
    sort(Found, Neighbours),
    colours_on_map(Neighbours, Map, Around),
    regions(Entries, Map, Regions).

colours_on_map([], _, []).
colours_on_map([Country|Countries], Map, [Colour|Colours]) :-
    memberchk([Country, Colour], Map),
    colours_on_map(Countries, Map, Colours).

% The hardest region is painted first (Brelaz's rule): the one with the fewest colours left, and
% among those the most neighbours. A dead end then shows right after the choice that caused it.
paint([]).
paint([Region|Regions]) :-
    rank([Region|Regions], Ranked),
    keysort(Ranked, [_-region(Colour, Around)|Others]),
    colours_left(Around, Left),
    without_ranks(Others, Unpainted),
    member(Colour, Left),
    paint(Unpainted).

rank([], []).
rank([region(Colour, Around)|Regions], [rank(Choices, Ease)-region(Colour, Around)|Ranked]) :-
    colours_left(Around, Left),
    length(Left, Choices),
    length(Around, Neighbours),
    Ease is -Neighbours,
    rank(Regions, Ranked).

without_ranks([], []).
without_ranks([_-Region|Ranked], [Region|Regions]) :-
    without_ranks(Ranked, Regions).

% colours_left(+Around, -Left): the colours that no painted neighbour has.
colours_left(Around, Left) :-
    colours(All),
    strike_out(Around, All, Left).

strike_out([], Left, Left).
strike_out([Colour|Around], Colours, Left) :-
    (   nonvar(Colour),
        select(Colour, Colours, Fewer)
    ->  strike_out(Around, Fewer, Left)
    ;   strike_out(Around, Colours, Left)
    ).
