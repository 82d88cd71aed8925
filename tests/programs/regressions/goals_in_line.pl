% aggregate/3, freeze/2 and when/2 on goals that the compiler sees.
% Reference: swipl

:- expects_dialect(swi).

age(ann, 11, red). age(bob, 7, blue). age(cy, 12, blue). age(di, 7, red). age(ed, 11, red).

summary(count, Team, R) :- aggregate(count, Name^Age^age(Name, Age, Team), R).
summary(sum, Team, R) :- aggregate(sum(Age), Name^age(Name, Age, Team), R).
summary(max, Team, R) :- aggregate(max(Age, Name), age(Name, Age, Team), R).
summary(min, Team, R) :- aggregate(min(Age), Name^( age(Name, Age, Team), Age > 7 ), R).
summary(set, Team, R) :- aggregate(set(Age), Name^age(Name, Age, Team), R).
summary(none, _, R) :- aggregate(count, age(zed, _, _), R).

double(X, Y) :- freeze(X, ( Y is 2 * X, writeln(doubled) )).
either(X, Y, Z) :- when(( nonvar(X) ; ground(Y) ), member(Z, [a, b])).
% The cut is the goal's own.
first(X, Z) :- when(nonvar(X), ( member(Z, [1, 2]), ! )).
first(_, last).

main :-
    forall(summary(Kind, Team, R), writeln(Kind-Team-R)),
    double(2, A), double(B, C), writeln(waiting), B = 3, writeln(A-C),
    findall(Z, either(x, _, Z), Zs), writeln(Zs),
    findall(Z, ( either(_, f(Y), Z), writeln(delayed), Y = 1 ), Later), writeln(Later),
    findall(Z, first(x, Z), Firsts), writeln(Firsts),
    double(V, _), frozen(V, freeze(_, Body)), strip_module(Body, _, ( Goal, _ )),
    functor(Goal, Name, _), writeln(Name).
