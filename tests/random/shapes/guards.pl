% Guards that exclude each other, or seem to.

:- mode(side(+number, +number, -atom)).
side(X, Y, a) :- X < Y.
side(X, Y, b) :- X =:= Y.
side(X, Y, c) :- X > Y.

:- mode(band(+number, -atom)).
band(X, Band) :- X < 1, Band = a.
band(X, Band) :- X >= 1, X =< 2, Band = b.
band(X, Band) :- X > 2, Band = c.

:- mode(same(+node, +node, -atom)).
:- mode(same(+numbers, +numbers, -atom)).
same(X, X, a).
same(X, Y, b) :- X \= Y.

:- mode(alike(+node, +node, -atom)).
:- mode(alike(+state, +state, -atom)).
alike(X, Y, Answer) :- X == Y, Answer = a.
alike(X, Y, Answer) :- X \== Y, Answer = b.

:- mode(ordered(+node, +node, -node)).
ordered(X, Y, Pair) :- X @< Y, Pair = f(X, Y).
ordered(X, Y, Pair) :- X @>= Y, Pair = f(Y, X).

:- mode(level(+state, +numbers, -node)).
level(state(X, _), Ys, f(X, N)) :- X >= 2, length(Ys, N).
level(state(X, _), Ys, g(Zs)) :- X < 2, reverse(Ys, Zs).

:- mode(sort_of(+anything, -atom, -anything)).
sort_of(X, Sort, Y) :- var(X), Sort = variable, Y = X.
sort_of(X, Sort, Y) :- integer(X), Sort = integer, Y is X + 1.
sort_of(X, Sort, Y) :- atom(X), Sort = atom, Y = g(X).
sort_of(X, Sort, Y) :- compound(X), functor(X, Sort, _), arg(1, X, Y).

:- mode(inner(+node, -number, -atom)).
inner(leaf, 0, a).
inner(g(a), 1, a).
inner(g(b), 2, b).
inner(f(0, Y), Y, c).
inner(f(1, Y), Y, a).
inner(f(X, X), X, b).
inner(f(X, Y), Z, c) :- X > 1, Z is X * Y.

:- mode(fill(+atom, -number, -atom)).
fill(Name, X, Y) :- atom(Name), X = 1, Y = Name.
fill(Name, X, Y) :- Name == b, X = 2, Y = c.

:- mode(opening(-number, -atom, -node)).
opening(X, Y, Z) :- X = 1, Y = a, Z = f(X, 2).
opening(X, Y, Z) :- X = 2, Z = g(Y), Y = b.

:- mode(branches(+number, -number, -atom)).
branches(N, X, Y) :- ( N > 1, X = 1, Y = a ; X = N, Y = b ; X = 3, Y = c -> true ).

:- mode(echo(-node, +number, -node)).
echo(Node, X, Other) :- Node = f(X, Y), Copy = f(X, Y), keep(Copy), Copy = Other.
keep(Node) :- nonvar(Node).

:- mode(rebuilt(+node, -node)).
rebuilt(Node, New) :- Node =.. [Name|Xs], reverse(Xs, Ys), New =.. [Name|Ys].

:- mode(blank(+node, -node, -node)).
blank(Node, Blank, Copy) :- functor(Node, Name, Arity), functor(Blank, Name, Arity), copy_term(Node, Copy).
