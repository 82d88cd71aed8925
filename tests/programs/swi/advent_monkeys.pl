% Reference: swipl
% Advent of Code, parsing days: a grammar over a file, arrays with setarg, and big integers.
:- expects_dialect(swi).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- use_module(library(pio)).

sample([ "Monkey 0: items 61, 90; new = old * 17; if 13 then 2 else 1",
         "Monkey 1: items 54, 65, 75; new = old + 6; if 19 then 2 else 0",
         "Monkey 2: items 79; new = old * old; if 7 then 1 else 0" ]).

monkeys([]) --> blanks, eos, !.
monkeys([M|Ms]) --> monkey(M), blanks, monkeys(Ms).

monkey(m(Items, Old-Expr, Div, T, F, 0)) -->
    "Monkey ", integer(_), ": items ", sequence(integer, ", ", Items),
    "; new = ", string_without(";", Codes),
    "; if ", integer(Div), " then ", integer(T), " else ", integer(F),
    { atom_codes(Atom, Codes),
      term_to_atom(Term, Atom),
      mapsubterms({Old}/[old, Old]>>true, Term, Expr)
    }.

turn(Troop, Relief, I) :-
    arg(I, Troop, M),
    M = m(Items, Op, Div, T, F, Count0),
    length(Items, N), Count is Count0 + N,
    setarg(1, M, []), setarg(6, M, Count),
    maplist(throw_item(Troop, Relief, Op, Div, T, F), Items).

throw_item(Troop, Relief, Op, Div, T, F, Item) :-
    copy_term(Op, Item-Expr),
    (   Relief = div(D) -> W is Expr div D ; Relief = mod(D), W is Expr mod D ),
    (   divmod(W, Div, _, 0) -> To is T + 1 ; To is F + 1 ),
    arg(To, Troop, Target), arg(1, Target, Old),
    append(Old, [W], New), setarg(1, Target, New).

round(Troop, Relief, Is, _) :- maplist(turn(Troop, Relief), Is).

business(Monkeys, Rounds, Relief, Score) :-
    duplicate_term(Monkeys, Fresh),
    compound_name_arguments(Troop, troop, Fresh),
    functor(Troop, _, N), numlist(1, N, Is),
    length(Loop, Rounds),
    maplist(round(Troop, Relief, Is), Loop),
    findall(C, arg(_, Troop, m(_, _, _, _, _, C)), Cs),
    max_member(A, Cs), selectchk(A, Cs, Rest), max_list(Rest, B),
    Score is A * B.

packet(P, Text) :- term_string(P, Text).
order(O, A, B) :- integer(A), integer(B), !, compare(O, A, B).
order(O, A, B) :- integer(A), !, order(O, [A], B).
order(O, A, B) :- integer(B), !, order(O, A, [B]).
order(O, [A|As], [B|Bs]) :- !, order(O1, A, B), ( O1 == (=) -> order(O, As, Bs) ; O = O1 ).
order(O, A, B) :- length(A, X), length(B, Y), compare(O, X, Y).

fish(_, [Z,A,B,C,D,E,F,G,H], [A,B,C,D,E,F,G1,H,Z]) :- G1 is G + Z.

main :-
    sample(Lines),
    tmp_file_stream(text, File, Out),
    forall(member(L, Lines), format(Out, "~w~n", [L])),
    close(Out),
    once(phrase_from_file(monkeys(Ms), File)),
    size_file(File, Bytes), delete_file(File),
    ( exists_file(File) -> true ; format("read ~d bytes~n", [Bytes]) ),
    forall(member(M, Ms), portray_clause(M)),
    business(Ms, 3, div(3), One),
    foldl([m(_,_,D,_,_,_), X, Y]>>(Y is X * D // gcd(X, D)), Ms, 1, Lcm),
    business(Ms, 200, mod(Lcm), Two),
    format("~w ~D~n", [One, Two]),
    maplist(packet, Ps, ["[1,[2,3]]", "[[1],4]", "[]", "[[[]]]", "[9]", "[1,1,5]"]),
    predsort(order, Ps, Sorted), writeq(Sorted), nl,
    numlist(1, 900, Days), foldl(fish, Days, [0,1,1,2,1,0,0,0,0], School),
    sumlist(School, Total), Bits is msb(Total) + 1,
    format("~d~n~D~n~e, ~d bits~n", [Total, Total, Total, Bits]),
    atom_concat('0b', '101101', Binary), atom_number(Binary, Gamma),
    Epsilon is Gamma xor (1 << 6 - 1),
    format("~2r ~`0t~2r~13| ~16R ~8r~n", [Gamma, Epsilon, 48879, 64]).
