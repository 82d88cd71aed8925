% Ways to use up the system's memory. After each, the program must be able to go on.
:- expects_dialect(swi).
:- dynamic(fact/1).

recovers(Kind) :-
    catch(exhaust(Kind), error(resource_error(Resource), _), true),
    retractall(fact(_)),
    numlist(1, 50000, List),
    msort(List, Sorted),
    atomic_list_concat(Sorted, _),
    writeln(Resource).

exhaust(Kind) :- runaway(Kind).
exhaust(Kind) :- grow(Kind, 100000).

runaway(doubling) :- double(a).
runaway(read_string) :- zeros(Stream), read_string(Stream, _, _).
runaway(read) :- zeros(Stream), read(Stream, _).
runaway(format) :- text(100, Leaf), shared(40, Leaf, Term), format(atom(_), '~q', [Term]).
runaway(capture) :- text(4000, Text), with_output_to(string(_), (repeat, write(Text), fail)).
runaway(findall) :- findall(f(X, X, X), between(1, inf, X), _).
runaway(assert) :- between(1, inf, X), assertz(fact(f(X, X))), fail.
runaway(large_fact) :- length(List, 200000), assertz(fact(List)), fetch([]).
runaway(atoms) :- name_all(0, []).
runaway(choicepoints) :- branch.
runaway(bags) :- gather.

double(Atom) :- atom_concat(Atom, Atom, Longer), double(Longer).
zeros(Stream) :- open('/dev/zero', read, Stream).
fetch(Kept) :- fact(List), fetch([List|Kept]).
name_all(N, Atoms) :- atom_concat(a, N, Atom), M is N + 1, name_all(M, [Atom|Atoms]).
branch :- ( branch ; true ).
gather :- findall(x, gather, _).

shared(0, Term, Term) :- !.
shared(Depth, Part, Term) :- Less is Depth - 1, shared(Less, f(Part, Part), Term).

grow(Kind, Size) :-
    \+ \+ work(Kind, Size),
    Larger is 2 * Size,
    grow(Kind, Larger).

work(case, Size) :- text(Size, Text), upcase_atom(Text, _).
work(codes, Size) :- text(Size, Text), atom_codes(Text, Codes), string_codes(_, Codes).
work(split, Size) :- text(Size, Text), split_string(Text, "a", "", _).
work(padding, Size) :- format(string(_), '~`-t~*|', [Size]).
work(parse, Size) :- text(Size, Text), format(atom(Quoted), '`~a`', [Text]), term_to_atom(_, Quoted).
work(sort, Size) :- length(List, Size), sort(List, _).
work(copy, Size) :- length(List, Size), copy_term(List, _).
work(ball, Size) :- length(List, Size), catch(throw(ball(List)), ball(_), true).
work(cycles, Size) :- length(List, Size), acyclic_term(List).
work(integer, Size) :- Large is 1 << (8 * Size), _ is Large * 3 + Large.

text(Size, Text) :- lengthen(abcdefgh, Size, Text).

lengthen(Text, Size, Text) :- atom_length(Text, Length), Length >= Size, !.
lengthen(Short, Size, Text) :- atom_concat(Short, Short, Longer), lengthen(Longer, Size, Text).
