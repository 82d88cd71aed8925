% Reference: swipl
% Tabled grammar rules: left recursion, ambiguity, empty rules and cycles.
% Each line of output names a check and lists its solutions, sorted with duplicates kept, or what it threw.

:- expects_dialect(swi).
:- use_module(library(tabling)).    % older programs ask for it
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
    subtraction_groups_to_the_left, precedence_and_brackets, malformed_input_fails, every_prefix,
    bound_result, called_without_phrase, long_input, ambiguous_trees, catalan_many_trees,
    ambiguous_values, empty_rule_with_a_cycle, hidden_left_recursion, indirect_left_recursion,
    features_left_open, generating, rule_as_an_argument]).

:- table expr//1, term//1.

expr(V) --> expr(A), "+", term(B), { V is A + B }.
expr(V) --> expr(A), "-", term(B), { V is A - B }.
expr(V) --> term(V).

term(V) --> term(A), "*", factor(B), { V is A * B }.
term(V) --> factor(V).

factor(V) --> "(", expr(V), ")".
factor(V) --> numeral(V).

:- table numeral//1.
numeral(V) --> numeral(High), digit(D), { V is High * 10 + D }.
numeral(V) --> digit(V).

digit(D) --> [C], { between(0'0, 0'9, C), D is C - 0'0 }.

check(subtraction_groups_to_the_left, V) :- phrase(expr(V), `100-20-3`).
check(precedence_and_brackets, V) :- phrase(expr(V), `2*(3+4)*5-6*7`).
check(malformed_input_fails, V) :- phrase(expr(V), `1+*2`).
check(every_prefix, V-Rest) :- phrase(expr(V), `12+3*4`, Codes), atom_codes(Rest, Codes).
check(bound_result, V) :- member(V, [6, 7, 9]), phrase(expr(V), `1+2*3`).
check(called_without_phrase, V) :- expr(V, `8*8`, []).

check(long_input, V) :-
    findall(`+2*3`, between(1, 150, _), Parts), append([`1`|Parts], Codes), phrase(expr(V), Codes).

:- table tree//1.
tree(L-R) --> tree(L), tree(R).
tree(X) --> [X].
check(ambiguous_trees, T) :- phrase(tree(T), [a, b, c, d]).
check(catalan_many_trees, N) :- numlist(1, 9, Xs), aggregate_all(count, phrase(tree(_), Xs), N).

% Many bracketings give one value, which is one answer.
:- table difference//1.
difference(V) --> difference(A), [-], difference(B), { V is A - B }.
difference(V) --> [V], { integer(V) }.
check(ambiguous_values, V) :- phrase(difference(V), [8, -, 4, -, 2, -, 1, -, 1]).

:- table balanced//0.
balanced --> [].
balanced --> balanced, balanced.
balanced --> "[", balanced, "]".
check(empty_rule_with_a_cycle, Text) :-
    member(Text, ['', '[]', '[[][]][]', '[[]', '][']), atom_codes(Text, Codes), phrase(balanced, Codes).

% The left recursion hides behind a rule that may read nothing.
:- table hidden//0.
hidden --> perhaps_sign, hidden, [x].
hidden --> [y].

perhaps_sign --> [].
perhaps_sign --> [-].

check(hidden_left_recursion, Words) :-
    member(Words, [[y], [y, x, x], [-, y, x], [-, -, y, x], [-, y, x, x]]), phrase(hidden, Words).

:- table noun_phrase//1, owner//1.
noun_phrase(of(N, Owner)) --> owner(Owner), noun(N).
noun_phrase(N) --> noun(N).
owner(Owner) --> noun_phrase(Owner), [s].

noun(N) --> [N], { memberchk(N, [cat, aunt, bowl]) }.

check(indirect_left_recursion, T) :- phrase(noun_phrase(T), [aunt, s, cat, s, bowl]).

:- table subject//1.
subject(plural) --> subject(_), [and], subject(_).
subject(singular) --> [fox].
subject(plural) --> [hens].
subject(_) --> [sheep].
check(features_left_open, Words-Number) :-
    member(Words, [[sheep], [fox], [fox, and, sheep, and, hens]]), phrase(subject(Number), Words).

:- table bits//1.
bits(0) --> [].
bits(N) --> { N > 0, M is N - 1 }, bits(M), ( [0] ; [1] ).
check(generating, Bits) :- phrase(bits(3), Bits).

:- table list_of//2.
list_of(Item, [X|Xs]) --> list_of(Item, Xs), ",", call(Item, X).
list_of(Item, [X]) --> call(Item, X).
check(rule_as_an_argument, Reversed) :- phrase(list_of(expr, Reversed), `1+1,2*2,30`).
