% Exhaustive searches over the rules of wump.nw, which must be loaded too.

% shortest_win(+Maze, +Ban, -Commands): Commands is a shortest sequence that slays the Wumpus. Ban
% is `bats`, to meet no living bat, or `rides`, which allows walking past one with a vacuum
% cleaner. Every state that can be reached is tried, so failure shows that there is no such win.
shortest_win(Maze, Ban, Commands) :-
    position(Maze, Ban, game(won, _, _, _, _, _, _), Shortest),
    !,
    Commands = Shortest.

% outcomes(+Maze, +Ban, -States, -Wins): the game has this many States under Ban, and Wins are won.
outcomes(Maze, Ban, States, Wins) :-
    findall(Game, position(Maze, Ban, Game, _), Games),
    length(Games, States),
    aggregate_all(count, member(game(won, _, _, _, _, _, _), Games), Wins).

% Under either ban chance plays no part, so any seed does.
position(Maze, Ban, Game, Commands) :-
    new_game(Maze, 0, Cave, Start),
    breadth_first(command(Cave, Ban), Start, Game, Commands).

% The commands that can change the state. One move may pass through any number of rooms.
command(Cave, Ban, Before, move(Rooms), After) :-
    breadth_first(step(Cave, Ban), Before, After, Rooms),
    Rooms \== [].
command(Cave, Ban, Before, shoot(Room), After) :-
    way_out(Cave, Before, Room),
    allowed_turn(shoot(Room), Cave, Ban, Before, After).
command(Cave, Ban, Before, drop, After) :-
    allowed_turn(drop, Cave, Ban, Before, After).

step(Cave, Ban, Before, Room, After) :-
    way_out(Cave, Before, Room),
    allowed_turn(move(Room), Cave, Ban, Before, After).

way_out(cave(Corridors, _, _), game(_, Here, _, _, _, _, _), Room) :-
    neighbours(Here, Corridors, Exits),
    member(Room, Exits).

allowed_turn(Command, Cave, Ban, Before, After) :-
    arg(1, Before, playing),
    turn(Command, Cave, Before, After, Messages),
    \+ ( member(Message, Messages), banned(Ban, Message) ).

banned(_, bat_ride(_, _)).
banned(bats, bat_flops).

% breadth_first(:Move, +Start, ?State, -Labels): gives once each State that
% call(Move, Before, Label, After) leads to from Start, nearest first, with a shortest way there.
breadth_first(Move, Start, State, Labels) :-
    list_to_assoc([Start-seen], Seen),
    from_level([Start-[]], Move, Seen, State, Labels).

from_level(Level, _, _, State, Labels) :-
    member(State-Labels, Level).
from_level(Level, Move, Seen, State, Labels) :-
    findall(After-Longer,
            ( member(Before-SoFar, Level),
              call(Move, Before, Label, After),
              append(SoFar, [Label], Longer)
            ),
            Found),
    unseen(Found, Seen, NowSeen, NextLevel),
    NextLevel \== [],
    from_level(NextLevel, Move, NowSeen, State, Labels).

unseen([], Seen, Seen, []).
unseen([State-Labels|Found], Seen, NowSeen, New) :-
    (   get_assoc(State, Seen, _)
    ->  unseen(Found, Seen, NowSeen, New)
    ;   put_assoc(State, Seen, seen, More),
        New = [State-Labels|Rest],
        unseen(Found, More, NowSeen, Rest)
    ).
