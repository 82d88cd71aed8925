% Draws a maze of wump.nw, which must be loaded too, as SVG.
%
% Rooms stand in columns by their distance from the entrance. Within a column they follow the mean
% height of the rooms that lead to them, which keeps most corridors from crossing.

% draw_maze(+Name): writes the picture to the current output.
draw_maze(Name) :-
    maze(Name, Entrance, Links, Pits, Bats, Wumpus, Vacuums),
    corridors(Links, Corridors),
    columns([Entrance], Corridors, [Entrance], Columns),
    place_columns(Columns, Links, 90, [], Places),
    length(Columns, Count),
    Width is max(780, 130 * Count + 50),
    backdrop(Name, Width),
    forall(member(Link, Links), tunnel(Link, Places, '#17120f', 22)),
    forall(member(Link, Links), tunnel(Link, Places, '#a68b64', 12)),
    Contents = [entrance-[Entrance], pit-Pits, bat-Bats, vacuum-Vacuums, wumpus-[Wumpus]],
    forall(member(Place, Places), chamber(Place, Contents)),
    forall(nth0(Index, Contents, Thing-_), legend_entry(Index, Thing)),
    format('</svg>~n', []).

% Layout

columns([], _, _, []).
columns([Room|Rooms], Corridors, Seen, [[Room|Rooms]|Columns]) :-
    findall(Next,
            ( member(From, [Room|Rooms]),
              neighbours(From, Corridors, Exits),
              member(Next, Exits),
              \+ memberchk(Next, Seen)
            ),
            Found),
    sort(Found, Column),
    append(Column, Seen, NowSeen),
    columns(Column, Corridors, NowSeen, Columns).

% A place is Room-at(X, Y).
place_columns([], _, _, Places, Places).
place_columns([Column|Columns], Links, X, Placed, Places) :-
    map_list_to_pairs(pull(Links, Placed), Column, Pulled),
    keysort(Pulled, Sorted),
    length(Sorted, Count),
    findall(Room-at(X, Y),
            ( nth0(Row, Sorted, _-Room),
              Y is 60 + 440 * (2 * Row + 1) // (2 * Count)
            ),
            New),
    append(Placed, New, NowPlaced),
    NextX is X + 130,
    place_columns(Columns, Links, NextX, NowPlaced, Places).

% Of two rooms at one height, the one whose corridor the maze lists first goes on top.
pull(Links, Placed, Room, Height-First) :-
    findall(Y-Position,
            ( nth0(Position, Links, Link),
              ( Link = Other-Room ; Link = Room-Other ),
              memberchk(Other-at(_, Y), Placed)
            ),
            Ties),
    pairs_keys_values(Ties, Heights, Positions),
    (   Positions = [First|_]
    ->  sum_list(Heights, Sum),
        length(Heights, Count),
        Height is Sum // Count
    ;   Height-First = 0-0
    ).

% Painting

backdrop(Name, Width) :-
    format('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ~d 580" width="~d"', [Width, Width]),
    format(' font-family="Georgia, serif" text-anchor="middle">~n', []),
    format('<title>~w</title>~n', [Name]),
    format('<rect width="~d" height="580" rx="14" fill="#352b24"/>~n', [Width]),
    Last is Width - 50,
    forall(( between(1, 40, Index), X is 37 * Index - 20, X < Last ), stalactite(Index, X)),
    format('<text x="90" y="76" font-size="26" fill="#f0dfbd">~w</text>~n', [Name]).

stalactite(Index, X) :-
    Length is 12 + Index * Index * 7 mod 29,
    format('<path d="M~d 0l11 ~dl11 -~dz" fill="#57473a"/>~n', [X, Length, Length]).

tunnel(From-To, Places, Colour, Breadth) :-
    memberchk(From-at(X1, Y1), Places),
    memberchk(To-at(X2, Y2), Places),
    (   X1 =:= X2
    ->  Bend is X1 + 70     % Swings clear of the rooms between.
    ;   Bend is (X1 + X2) // 2
    ),
    format('<path d="M~d ~dC~d ~d ~d ~d ~d ~d" fill="none" stroke="~w" stroke-width="~d"/>~n',
           [X1, Y1, Bend, Y1, Bend, Y2, X2, Y2, Colour, Breadth]).

chamber(Room-at(X, Y), Contents) :-
    format('<g transform="translate(~d ~d)">~n', [X, Y]),
    Tilt is Room * 47 mod 360,
    format('<path d="M-36 -6Q-34 -34 -4 -36Q32 -38 36 -4Q39 30 6 36Q-36 37 -36 -6z"', []),
    format(' transform="rotate(~d)" fill="#e3cfa6" stroke="#17120f" stroke-width="5"/>~n', [Tilt]),
    (   member(Thing-Rooms, Contents),
        memberchk(Room, Rooms)
    ->  picture(Thing),
        Baseline = 26
    ;   Baseline = 6
    ),
    format('<text y="~d" font-size="17" font-weight="bold">~w</text>~n</g>~n', [Baseline, Room]).

legend_entry(Index, Thing) :-
    X is 60 + 145 * Index,
    format('<g transform="translate(~d 544)">~n<circle cy="-8" r="28" fill="#e3cfa6"/>~n', [X]),
    picture(Thing),
    format('<text x="35" y="-2" text-anchor="start" fill="#f0dfbd">~w</text>~n</g>~n', [Thing]).

picture(Thing) :-
    forall(shape(Thing, Outline, Colour), format('<path d="~w" fill="~w"/>~n', [Outline, Colour])).

% shape(Thing, Outline, Colour). Nobody has seen the Wumpus, so only its stench is drawn.
shape(entrance, 'M-16 8V-12a16 16 0 0 1 32 0V8z', '#6b5640').
shape(entrance, 'M-10 8V-11a10 10 0 0 1 20 0V8z', '#8fd3f4').
shape(pit, 'M-24 -7a24 14 0 0 0 48 0a24 14 0 0 0 -48 0z', '#8a4b2d').
shape(pit, 'M-20 -4a20 10 0 0 0 40 0a20 10 0 0 0 -40 0z', '#000').
shape(bat, 'M0 -16l4 -7l1 9q10 -9 22 -5q-5 5 -4 14q-5 -5 -9 2q-5 -5 -14 9z', '#41286b').
shape(bat, 'M0 -16l-4 -7l-1 9q-10 -9 -22 -5q5 5 4 14q5 -5 9 2q5 -5 14 9z', '#41286b').
shape(vacuum, 'M-24 2l17 -13v-3h8q2 -10 12 -10h8v4h-8q-6 0 -7 6h12q5 0 5 5v7q0 6 -6 6h-41z', '#c8372d').
shape(vacuum, 'M-25 1l12 -9v12h-12z', '#555').
shape(wumpus, 'M-15 7a9 9 0 0 1 -3 -18a11 11 0 0 1 18 -10a11 11 0 0 1 18 10a9 9 0 0 1 -3 18z', '#5c9a2c').
shape(wumpus, 'M-7 -13a7 7 0 1 1 9 6.5v4h-4v-7a3.5 3.5 0 1 0 -1.5 -3.5zM-2 0h4v4h-4z', '#fff').
