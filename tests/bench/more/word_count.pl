% Splits generated texts into words, counts them, and groups them by length and by anagram.
% Stresses atom and character built-ins, msort/2, keysort/2, bagof/3 and setof/3.

syllable(0, ka). syllable(1, to). syllable(2, mi). syllable(3, ren).
syllable(4, 'Ta'). syllable(5, ok). syllable(6, i). syllable(7, ner).

word(N, Word) :- N < 8, !, syllable(N, Word).
word(N, Word) :-
    Low is N mod 8,
    High is N // 8,
    syllable(Low, Last),
    word(High, Start),
    atom_concat(Start, Last, Word).

text(0, _, []) :- !.
text(Words, Seed, Text) :-
    Next is (Seed * 48271) mod 2147483647,
    N is (Next mod 23) * (Next mod 19),
    word(N, Word),
    atom_chars(Word, Chars),
    (   Next mod 7 =:= 0 -> Gap = [',', ' '|Rest] ; Gap = [' '|Rest] ),
    append(Chars, Gap, Text),
    Left is Words - 1,
    text(Left, Next, Rest).

letter(Char, Char) :- Char @>= a, Char @=< z, !.
letter(Char, Lower) :-
    char_code(Char, Code),
    Code >= 0'A, Code =< 0'Z,
    LowerCode is Code + 32,
    char_code(Lower, LowerCode).

words([], []).
words([Char|Chars], [Word|Words]) :-
    letter(Char, First), !,
    letters(Chars, Letters, Rest),
    atom_chars(Word, [First|Letters]),
    words(Rest, Words).
words([_|Chars], Words) :-
    words(Chars, Words).

letters([Char|Chars], [Letter|Letters], Rest) :-
    letter(Char, Letter), !,
    letters(Chars, Letters, Rest).
letters(Rest, [], Rest).

runs([], []).
runs([Word|Words], [Count-Word|Runs]) :-
    run(Words, Word, 1, Count, Rest),
    runs(Rest, Runs).

run([Word|Words], Word, Count0, Count, Rest) :- !,
    Count1 is Count0 + 1,
    run(Words, Word, Count1, Count, Rest).
run(Rest, _, Count, Count, Rest).

signature(Word, Signature) :-
    atom_codes(Word, Codes),
    msort(Codes, Sorted),
    atom_codes(Signature, Sorted).

summary(Seed, Commonest, Score) :-
    text(1500, Seed, Text),
    words(Text, Words),
    msort(Words, Sorted),
    runs(Sorted, Counts),
    keysort(Counts, Ranked),
    last(Ranked, Top-Commonest),
    findall(Length,
            bagof(W, C^( member(C-W, Counts), atom_length(W, Length) ), _),
            Lengths),
    findall(Group,
            ( setof(W, C^( member(C-W, Counts), signature(W, _Signature) ), Group),
              Group = [_,_|_]
            ),
            Anagrams),
    length(Anagrams, Groups),
    sum_list(Lengths, Sum),
    Score is Top + 3 * Groups + Sum.

main :-
    findall(Word-Score, ( between(1, 350, Seed), summary(Seed, Word, Score) ), Results),
    setof(Word, Score^member(Word-Score, Results), Commonest),
    findall(Score, member(_-Score, Results), Scores),
    sum_list(Scores, Total),
    write(Commonest-Total), nl.
