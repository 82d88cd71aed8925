% Reference: swipl
% The well-founded semantics: loops through tnot/1 make an answer undefined, unless something settles it.
% Each line of output names a check and lists its solutions, sorted with duplicates kept, or what it threw.

:- expects_dialect(swi).
:- discontiguous check/2.

main :- checks(Names), forall(member(Name, Names), run(Name)).

run(Name) :-
    catch(sorted_answers(Name, Result), Ball, caught(Ball, Result)),
    format("~w: ~q~n", [Name, Result]).

sorted_answers(Name, Sorted) :-
    findall(R, (check(Name, R), numbervars(R, 0, _)), Answers),
    msort(Answers, Sorted).

caught(error(Formal, _), error(Formal)) :- !.
caught(Ball, thrown(Ball)).

checks([
    undefined_itself, self_denial, even_loop, odd_loop, positive_loop_is_false,
    later_fact_settles_a_loop, later_failure_settles_a_loop, undefined_spreads,
    answer_that_supports_only_itself, game_on_a_line, game_on_a_ring, game_on_a_ring_with_an_exit,
    game_with_wins_and_draws, open_call_marks_each_answer, long_ring_is_settled,
    plain_call_gives_undefined_answers, backslash_plus_takes_undefined_as_success, barber,
    doubt_through_a_recursion, delays_end_with_their_call]).

% truth(:Goal, -Truth): for a ground Goal, Truth is true, undefined or false.
truth(Goal, Truth) :-
    (   call_delays(Goal, Delays)
    ->  ( Delays == true -> Truth = true ; Truth = undefined )
    ;   Truth = false
    ).

truths(Goals, Goal-Truth) :- member(Goal, Goals), truth(Goal, Truth).

check(undefined_itself, R) :- truths([true, fail, undefined], R).

:- table liar/0.
liar :- tnot(liar).
check(self_denial, R) :- truths([liar, tnot(liar)], R).

:- table day/0, night/0.
day :- tnot(night).
night :- tnot(day).
check(even_loop, R) :- truths([day, night], R).

:- table rock/0, paper/0, scissors/0.
rock :- tnot(paper).
paper :- tnot(scissors).
scissors :- tnot(rock).
check(odd_loop, R) :- truths([rock, paper, scissors], R).

:- table hen/0, egg/0, hungry/0.
hen :- egg.
egg :- hen.
hungry :- tnot(egg).
check(positive_loop_is_false, R) :- truths([hungry, hen, egg], R).

:- table wet/0, dry/0.
wet :- tnot(dry).
wet.
dry :- tnot(wet).
check(later_fact_settles_a_loop, R) :- truths([wet, dry], R).

:- table up/0, down/0, never/0.
up :- tnot(down), never.
down :- tnot(up).
never :- up, fail.
check(later_failure_settles_a_loop, R) :- truths([up, down, never], R).

:- table maybe/0, surely/0, both/0, spoilt/0.
maybe :- undefined.
surely :- maybe.
surely.
both :- maybe, surely.
spoilt :- maybe, fail.
check(undefined_spreads, R) :- truths([maybe, surely, both, spoilt, (surely, day)], R).

% Once gate is false, echo has nothing but itself to stand on.
:- table echo/0, gate/0, key/0, silence/0.
echo :- tnot(key).
echo :- echo.
key :- tnot(gate).
gate :- tnot(echo), fail.
silence :- tnot(echo).
check(answer_that_supports_only_itself, R) :- truths([echo, gate, key, silence], R).

% A player who cannot move loses.
:- table win/2.
win(Game, X) :- move(Game, X, Y), tnot(win(Game, Y)).

move(line, X, Y) :- between(1, 4, X), Y is X + 1.
move(ring, X, Y) :- between(1, 4, X), Y is X mod 4 + 1.
move(ring_with_exit, X, Y) :- move(ring, X, Y).
move(ring_with_exit, 4, 5).
move(mixed, X, Y) :- member(X-Y, [1-2, 2-1, 2-3, 3-4, 4-3, 4-5, 5-6, 7-6, 7-1, 8-7]).
move(long_ring, X, Y) :- between(1, 2000, X), Y is X mod 2000 + 1.
move(long_ring, 2000, 0).

positions(Game, Last, X-Truth) :- between(1, Last, X), truth(win(Game, X), Truth).

check(game_on_a_line, R) :- positions(line, 5, R).
check(game_on_a_ring, R) :- positions(ring, 4, R).
check(game_on_a_ring_with_an_exit, R) :- positions(ring_with_exit, 5, R).
check(game_with_wins_and_draws, R) :- positions(mixed, 8, R).
check(open_call_marks_each_answer, X-Sure) :-
    call_delays(win(mixed, X), Delays), ( Delays == true -> Sure = true ; Sure = undefined ).
check(long_ring_is_settled, Counts) :-
    findall(Truth, positions(long_ring, 2000, _-Truth), All), msort(All, Sorted), clumped(Sorted, Counts).

check(plain_call_gives_undefined_answers, X) :- win(ring, X).
check(backslash_plus_takes_undefined_as_success, X) :- between(1, 8, X), \+ win(mixed, X).

:- table shaves/2.
shaves(barber, X) :- member(X, [barber, baker, smith]), tnot(shaves(X, X)).
shaves(smith, smith).
check(barber, R) :- truths([shaves(barber, barber), shaves(barber, baker), shaves(barber, smith)], R).

% The step from 2 to 3 is in doubt, and so is whatever can be reached only by it.
:- table gets_to/1.
gets_to(1).
gets_to(Y) :- gets_to(X), step(X, Y).

step(1, 2).
step(2, 3) :- liar.
step(3, 4).
step(3, 5).
step(2, 6).
step(6, 5).
step(4, 3).

check(doubt_through_a_recursion, X-Truth) :- between(1, 7, X), truth(gets_to(X), Truth).

check(delays_end_with_their_call, Truth) :- liar, truth(surely, Truth).
