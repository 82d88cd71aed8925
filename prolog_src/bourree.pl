% Bourree, a trick-taking card game for two players with five cards each.
%
% A card is [Rank, Suit]. Ranks go from 1 (the ace, which is high) to 13 (the king), and the suits
% are c, d, h and s.

% bourree(+TrumpCard, +Leader, +Counter, -Play): Play is a legal way to play out the two hands in
% which the first leader takes three tricks or more. Each such play is given once.
%
% A round is [Lead, LeadersCard, CountersCard], where Lead is t when the first leader led that
% round and f otherwise. The last element of Play is the two players' numbers of tricks.
bourree(TrumpCard, Leader, Counter, Play) :-
    trump_suit(TrumpCard, Trump),
    rounds(Leader, Counter, t, Trump, unbroken, 0, 0, Play).

% When a 2 is turned up, there is no trump suit.
trump_suit([Rank, Suit], Trump) :-
    (   Rank =:= 2
    ->  Trump = none
    ;   Trump = Suit
    ).

% rounds(+Leader, +Counter, +Lead, +Trump, +State, +Won, +Lost, -Play): the rest of a game in which
% the first leader has so far Won and Lost these tricks. State is broken once a trump is played.
rounds([], [], _, _, _, Won, Lost, [[Won, Lost]]) :-
    Won >= 3.
rounds([Card|Cards], Counter, Lead, Trump, State, Won, Lost, [[Lead, His, Hers]|Play]) :-
    round(Lead, Trump, State, [Card|Cards], Counter, His, Hers, LeaderLeft, CounterLeft, NextLead),
    score(NextLead, Won, Lost, NowWon, NowLost),
    trump_state(His, Hers, Trump, State, NextState),
    rounds(LeaderLeft, CounterLeft, NextLead, Trump, NextState, NowWon, NowLost, Play).

% The winner of a round leads the next.
round(t, Trump, State, Leader, Counter, His, Hers, LeaderLeft, CounterLeft, NextLead) :-
    lead(State, Trump, Leader, His, LeaderLeft),
    follow(His, Counter, Hers, CounterLeft),
    (   beats(Hers, His, Trump)
    ->  NextLead = f
    ;   NextLead = t
    ).
round(f, Trump, State, Leader, Counter, His, Hers, LeaderLeft, CounterLeft, NextLead) :-
    lead(State, Trump, Counter, Hers, CounterLeft),
    follow(Hers, Leader, His, LeaderLeft),
    (   beats(His, Hers, Trump)
    ->  NextLead = t
    ;   NextLead = f
    ).

% After a third lost trick no play can win, so the search turns back at once.
score(t, Won, Lost, NowWon, Lost) :-
    NowWon is Won + 1.
score(f, Won, Lost, Won, NowLost) :-
    NowLost is Lost + 1,
    NowLost < 3.

trump_state([_, Suit1], [_, Suit2], Trump, State, NextState) :-
    (   ( Suit1 == Trump ; Suit2 == Trump )
    ->  NextState = broken
    ;   NextState = State
    ).

% lead(+State, +Trump, +Hand, -Card, -Rest): a trump may be led only once one has been played, or
% from a hand of nothing else.
lead(State, Trump, Hand, [Rank, Suit], Rest) :-
    (   State == unbroken,
        has_other_suit(Hand, Trump)
    ->  select([Rank, Suit], Hand, Rest),
        Suit \== Trump
    ;   select([Rank, Suit], Hand, Rest)
    ).

has_other_suit(Hand, Trump) :-
    member([_, Suit], Hand),
    Suit \== Trump.

% follow(+Led, +Hand, -Card, -Rest): a player who has the suit that was led must play it.
follow([_, Suit], Hand, Card, Rest) :-
    (   memberchk([_, Suit], Hand)
    ->  Card = [_, Suit]
    ;   true
    ),
    select(Card, Hand, Rest).

% beats(+Reply, +Led, +Trump): Reply is higher in the same suit, or is the only trump.
beats([ReplyRank, ReplySuit], [LedRank, LedSuit], Trump) :-
    (   ReplySuit == LedSuit
    ->  strength(ReplyRank, Reply),
        strength(LedRank, Led),
        Reply > Led
    ;   ReplySuit == Trump
    ).

strength(Rank, Strength) :-
    (   Rank =:= 1
    ->  Strength = 14
    ;   Strength = Rank
    ).
