% Regular expressions, in Perl's syntax without look-around and back-references. Classes such as
% \w, and matching without case, know only ASCII.
%
% A pattern is a text, or Text/Flags with the letters i, m, s and x; `g` makes re_replace/4 global,
% and `a`, `t` or `r` gives atoms, terms or ranges for strings. A group named `name_A` gives `name` an
% atom; so do `_S`, `_R` and `_T` for a string, a range and a term, and `_I`, `_F` and `_N` for numbers.

:- module(pcre,
          [ re_match/2, re_match/3, re_matchsub/3, re_matchsub/4, re_foldl/6, re_split/3,
            re_split/4, re_replace/4, re_replace/5, re_compile/3
          ]).

:- meta_predicate re_foldl(3, +, +, ?, ?, +), pieces(+, +, +, 2, -).

% Each match is a list of Key-(Start-Length), for the groups that took part.
matches(Compiled, Text, Options, Most, Type, Matches) :-
    nonvar(Compiled),
    Compiled = '$regex'(Pattern, Fixed),
    !,
    append(Options, Fixed, All),
    matches(Pattern, Text, All, Most, Type, Matches).
matches(Pattern, Text, Options, Most, Type, Matches) :-
    must_be(nonvar, Pattern),
    ( Pattern = Source/Flags -> atom_chars(Flags, Given) ; Source = Pattern, Given = [] ),
    must_be(list, Options),
    foldl(option_flags, Options, Letters, Given),
    partition(is_inline, Letters, Inline, Others),
    ( member(Other, Others), \+ memberchk(Other, [g, a, t, r, anchored]) -> existence_error(re_flag, Other) ; true ),
    ( member(Letter-Type, [a-atom, t-term, r-range]), memberchk(Letter, Others) -> true ; Type = string ),
    ( nonvar(Most) -> true ; memberchk(g, Others) -> Most = -1 ; Most = 1 ),
    text_to_string(Source, Written),
    ( memberchk(anchored, Others) -> format(string(Plain), '\\A(?:~w)', [Written]) ; Plain = Written ),
    ( Inline == [] -> Whole = Plain ; format(string(Whole), '(?~s)~w', [Inline, Plain]) ),
    '$regex_matches'(Whole, Text, Most, Matches).

is_inline(Letter) :-
    memberchk(Letter, [i, m, s, x, 'U']).

option_flags(Option, Letters, Rest) :-
    (   memberchk(Option-Own,
                  [ caseless(true)-[i], multiline(true)-[m], dotall(true)-[s], extended(true)-[x],
                    capture_type(atom)-[a], capture_type(term)-[t], capture_type(string)-[],
                    capture_type(range)-[r], anchored(true)-[anchored], anchored(false)-[],
                    greedy(false)-['U'], greedy(true)-[], optimise(_)-[], optimize(_)-[],
                    caseless(false)-[], multiline(false)-[], dotall(false)-[], extended(false)-[]
                  ])
    ->  append(Own, Rest, Letters)
    ;   domain_error(re_option, Option)
    ).

part(Text, Type, Start-Length, Part) :-
    sub_string(Text, Start, Length, _, String),
    (   Type == atom
    ->  atom_string(Part, String)
    ;   Type == range
    ->  Part = Start-Length
    ;   Type == term
    ->  term_string(Part, String)
    ;   Part = String
    ).

as_dict(Text, Type, Match, Dict) :-
    maplist(capture(Text, Type), Match, Pairs),
    dict_create(Dict, re_match, Pairs).

capture(Text, Usual, Group-Range, Key-Part) :-
    (   atom(Group),
        sub_atom(Group, Before, 2, 0, Suffix),
        memberchk(Suffix-Type, ['_A'-atom, '_S'-string, '_R'-range, '_T'-term, '_I'-term, '_F'-term, '_N'-term])
    ->  sub_atom(Group, 0, Before, _, Key)
    ;   Key = Group,
        Type = Usual
    ),
    part(Text, Type, Range, Part).

%! re_compile(+Pattern, -Compiled, +Options)
%  Compiled stands for Pattern with Options, wherever a pattern is wanted.
re_compile(Pattern, '$regex'(Pattern, Options), Options) :-
    matches(Pattern, '', Options, 1, _, _).

%! re_match(+Pattern, +Text)
%  Pattern matches a part of Text.
re_match(Pattern, Text) :-
    re_match(Pattern, Text, []).

%! re_match(+Pattern, +Text, +Options)
%  Like re_match/2. The options are caseless/1, multiline/1, dotall/1, extended/1, anchored/1,
%  greedy/1 and capture_type/1.
re_match(Pattern, Text, Options) :-
    matches(Pattern, Text, Options, 1, _, [_]).

%! re_matchsub(+Pattern, +Text, -Dict)
%  Dict has the groups of the first match, by name or number; 0 is all of it.
re_matchsub(Pattern, Text, Dict) :-
    re_matchsub(Pattern, Text, Dict, []).

%! re_matchsub(+Pattern, +Text, -Dict, +Options)
%  Like re_matchsub/3, with the options of re_match/3.
re_matchsub(Pattern, Text, Dict, Options) :-
    matches(Pattern, Text, Options, 1, Type, [Match]),
    as_dict(Text, Type, Match, Dict).

%! re_foldl(:Goal, +Pattern, +Text, ?Start, ?End, +Options)
%  Folds Goal over the dicts of all the matches.
re_foldl(Goal, Pattern, Text, Start, End, Options) :-
    matches(Pattern, Text, Options, -1, Type, Matches),
    maplist(as_dict(Text, Type), Matches, Dicts),
    foldl(Goal, Dicts, Start, End).

%! re_split(+Pattern, +Text, -Parts)
%  Parts are in turn the strings between the matches, and the matches.
re_split(Pattern, Text, Parts) :-
    re_split(Pattern, Text, Parts, []).

%! re_split(+Pattern, +Text, -Parts, +Options)
%  Like re_split/3, with the options of re_match/3.
re_split(Pattern, Text, Parts, Options) :-
    matches(Pattern, Text, Options, -1, Type, Matches),
    pieces(Matches, 0, Text, whole(Text, Type), Parts).

whole(Text, Type, [0-Range|_], Part) :-
    part(Text, Type, Range, Part).

pieces([], From, Text, _, [Last]) :-
    sub_string(Text, From, _, 0, Last).
pieces([Match|Matches], From, Text, Goal, [Before, Piece|Pieces]) :-
    Match = [0-(Start-Length)|_],
    Gap is Start - From,
    sub_string(Text, From, Gap, _, Before),
    call(Goal, Match, Piece),
    End is Start + Length,
    pieces(Matches, End, Text, Goal, Pieces).

%! re_replace(+Pattern, +With, +Text, -Changed)
%  Changed has With for the first match. In With, `$1`, `${name}` and `\1` stand for groups.
re_replace(Pattern, With, Text, Changed) :-
    re_replace(Pattern, With, Text, Changed, []).

%! re_replace(+Pattern, +With, +Text, -Changed, +Options)
%  Like re_replace/4, with the options of re_match/3.
re_replace(Pattern, With, Text, Changed, Options) :-
    matches(Pattern, Text, Options, _, Type, Matches),
    '$regex_matches'('[$\\\\](?:\\{(\\w+)\\}|(\\d+)|([A-Za-z]\\w*))|\\$(\\$)|\\\\(\\\\)', With, -1, References),
    pieces(Matches, 0, Text, replacement(With, References, Text), Pieces),
    atomic_list_concat(Pieces, Atom),
    ( Type == atom -> Changed = Atom ; atom_string(Atom, Changed) ).

replacement(With, References, Text, Match, Replacement) :-
    pieces(References, 0, With, referent(With, Text, Match), Pieces),
    atomic_list_concat(Pieces, Replacement).

referent(With, Text, Match, [_, Group-Range], Part) :-
    part(With, atom, Range, Name),
    (   Group > 3
    ->  Part = Name
    ;   ( atom_number(Name, Key) -> true ; Key = Name ),
        memberchk(Key-Found, Match)
    ->  part(Text, string, Found, Part)
    ;   Part = ''
    ).
