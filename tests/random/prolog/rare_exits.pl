% Each query leaves specialised code at checks that few random programs fail.

pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).

lapped([_|Xs], Second) :- pick(3, Xs, Rest), Rest = [_, Second|_], Second =:= 1, !.

twins([X, Y|_], Answer) :- X == Y, !, Answer = yes.
twins([_|Xs], Answer) :- twins(Xs, Answer).

ascending([], _).
ascending([Y|Ys], X) :- X @< Y, ascending(Ys, Y).

width([], Width, Width).
width([Name|Names], Sum, Width) :- atom_length(Name, N), Next is Sum + N, width(Names, Next, Width).

blanks([], Count, Count).
blanks([Name/Arity|Names], Sum, Count) :-
    functor(Term, Name, Arity), compound(Term), Next is Sum + 1, blanks(Names, Next, Count).

mixed([], Sum, Sum).
mixed([X|Xs], Sum, Total) :- Next is (sign(-(X div 3)) << X) /\ Sum + X, mixed(Xs, Next, Total).

rebuilt([], Term, Term).
rebuilt([N|Ns], Old, Term) :- arg(N, Old, Part), New =.. [f, Part, N], rebuilt(Ns, New, Term).

lefts([], Sum, Sum).
lefts([pair(X, _)|Pairs], Sum, Total) :- Next is Sum + X, lefts(Pairs, Next, Total).

gathered([], Count, Count).
gathered([Xs|Lists], Sum, Count) :-
    findall(X, pick(X, Xs, _), [First|_]), Next is Sum + First, gathered(Lists, Next, Count).

flipped([], Product, Product).
flipped([X|Xs], Old, Product) :- New is \ (Old * X), flipped(Xs, New, Product).

halved(X, Total) :- Half is X * 0.5, mixed([Half], Half, Total).

copies([], []).
copies([X|Xs], [Y|Ys]) :- copy_term(X, Y), copies(Xs, Ys).

scaled([], _, 0).
scaled([X|Xs], Factor, Sum) :- scaled(Xs, Factor, Rest), Sum is Rest + X * Factor.
by_formula(Xs, N, Sum) :- scaled(Xs, N + 1, Sum).

lengths([], []).
lengths([Name|Names], [N|Ns]) :- atom_length(Name, N), lengths(Names, Ns).
watched(Names, Ns) :- Ns = [N|_], freeze(N, true), lengths(Names, Ns).

bits(0, Sum, Sum) :- !.
bits(N, Old, Sum) :- New is max(xor(Old, N) \/ 1, sign(N) << (N div 4)) ^ 1, M is N - 1, bits(M, New, Sum).

digits([]).
digits([X|Xs]) :- between(1, 2, X), digits(Xs).
first_digits(Xs) :- Xs = [_, 2], digits(Xs), !.
all_bits(Sum) :- bits(20, 0, Sum).

tagged([], _).
tagged([N|Ns], Tag) :- true, Tag = tag(_), N > 0, tagged(Ns, Tag).
delayed(Ns, Tag) :- freeze(Tag, true), tagged(Ns, Tag).

arities([], Sum, Sum).
arities([T|Ts], Old, Sum) :- functor(T, _, N), New is Old + N, arities(Ts, New, Sum).
of_empty(Sum) :-
    compound_name_arguments(Empty, f, []),
    catch(arities([f(1), Empty], 0, Sum), error(domain_error(Sum, _), _), true).

spread([], []).
spread([T|Ts], [Parts|Rest]) :- T =.. Parts, spread(Ts, Rest).
spread_empty(All) :-
    compound_name_arguments(Empty, f, []),
    catch(spread([f(1), Empty], All), error(domain_error(All, _), _), true).

checked(N) :- N > 1, throw(error(resource_error(memory), N)).
checked(_).
survivors([], Count, Count).
survivors([N|Ns], Old, Count) :-
    catch(once(checked(N)), error(_, _), true), New is Old + 1, survivors(Ns, New, Count).
all_survive(Count) :- survivors([1, 2, 3], 0, Count).

% More than one fact matches.
:- dynamic(ticket/1).
ticket(1).
ticket(2).
taken(0, Sum, Sum).
taken(N, Old, Sum) :- N > 0, retract(ticket(X)), New is Old + X, M is N - 1, taken(M, New, Sum).

% The number of commas in a query decides at which checks it is made to bail.
?- all_bits(Sum).
?- all_bits(Sum), true.
?- first_digits(Xs).
?- of_empty(Sum).
?- spread_empty(All).
?- all_survive(Count).
?- delayed([1, 2], Tag).
?- watched([ab, c], Ns).
?- copies([f(1), f(_)], Copies).
?- by_formula([1, 2], 3, Sum).
?- by_formula([1, 2], 7 // 2, Sum).
?- Xs = [1, 3|Xs], lapped(Xs, Second).
?- twins([f(1), f(_), f(2), f(2)], Answer).
?- ascending([f(1), f(2), f(3), f(4), f(_)], f(0)).
?- width([a, f(1)], 0, Width).
?- width([a, f(_)], 0, Width).
?- blanks([f/2, f/300], 0, Count).
?- mixed([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16], 7, Total).
?- mixed([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 7, Total).
?- rebuilt([1, 2, 1, 2, 1, 2, 1, 2, 1, 2], f(a, b), Term).
?- rebuilt([1, 2, 1, 2, 1, 2, 1, 2, -1], f(a, b), Term).
?- flipped([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], 2, Product).
?- flipped([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1000000000000], 2000000000000, Product).
?- lefts([pair(1, a), _], 0, Total).
?- lefts([pair(1, a)|_], 0, Total), !.
?- lefts([pair(1152921504606846975, a), pair(1, b)], 0, Total).
?- gathered([[1], [f(_)]], 0, Count).
?- taken(2, 0, Sum).
