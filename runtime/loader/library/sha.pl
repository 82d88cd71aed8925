% The SHA-1 and SHA-2 digests (FIPS 180-4).
%
% The options are algorithm(Name), which is `sha1` (the default), `sha224`, `sha256`, `sha384` or
% `sha512`, and encoding(Encoding).

:- module(sha,
          [sha_hash/3, hmac_sha/4, hash_atom/2, variant_sha1/2, '$digest_blocks'/4, '$digest_bytes'/4]).

% constants(Size, Starts, Rounds): the words that SHA-2 takes from the roots of primes, once computed.
:- dynamic(constants/3).

%! sha_hash(+Text, -Digest, +Options)
%  Digest is the list of the bytes of the hash of Text.
sha_hash(Text, Digest, Options) :-
    option(algorithm(Algorithm), Options, sha1),
    option(encoding(Encoding), Options, utf8),
    string_bytes(Text, Bytes, Encoding),
    digest(Algorithm, Bytes, Digest).

%! hmac_sha(+Key, +Text, -Digest, +Options)
%  Digest authenticates Text under Key (RFC 2104). Each character stands for a byte.
hmac_sha(Key, Text, Digest, Options) :-
    option(algorithm(Algorithm), Options, sha1),
    string_bytes(Key, Given, octet),
    string_bytes(Text, Bytes, octet),
    shape(Algorithm, Size, _, _),
    length(Given, Length),
    ( Length > 16 * Size -> digest(Algorithm, Given, Short) ; Short = Given ),
    Block is 16 * Size,
    length(Padded, Block),
    append(Short, Zeros, Padded),
    maplist(=(0), Zeros),
    keyed(Algorithm, Padded, 0x36, Bytes, Inner),
    keyed(Algorithm, Padded, 0x5C, Inner, Digest).

keyed(Algorithm, Key, Mask, Bytes, Digest) :-
    findall(Masked, ( member(Byte, Key), Masked is xor(Byte, Mask) ), All, Bytes),
    digest(Algorithm, All, Digest).

%! hash_atom(+Digest, -Atom)
%  Atom spells the bytes of Digest in hexadecimal.
hash_atom(Digest, Atom) :-
    must_be(list(between(0, 255)), Digest),
    with_output_to(atom(Atom), forall(member(Byte, Digest), format('~16r~16r', [Byte >> 4, Byte /\ 15]))).

%! variant_sha1(+Term, -Hash)
%  Hash is an atom of 40 hexadecimal digits, which Term shares with its variants alone.
variant_sha1(Term, Hash) :-
    ( acyclic_term(Term) -> true ; type_error(acyclic_term, Term) ),
    ( term_attvars(Term, []) -> true ; type_error(free_of_attvar, Term) ),
    term_variables(Term, Variables),
    foldl(name_variable, Variables, Names, 0, _),
    format(string(Text), '~W', [Term, [quoted(true), ignore_ops(true), variable_names(Names)]]),
    sha_hash(Text, Digest, []),
    hash_atom(Digest, Hash).

name_variable(Variable, Name = Variable, Number, Next) :-
    atomic_list_concat(['V', Number], Name),
    Next is Number + 1.

% The bytes of a word and of the digest, and how many primes come before those of the first state.
shape(Algorithm, Size, Length, Skipped) :-
    must_be(oneof([sha1, sha224, sha256, sha384, sha512]), Algorithm),
    memberchk(Algorithm-Size-Length-Skipped, [sha1-4-20-0, sha224-4-28-8, sha256-4-32-0, sha384-8-48-8, sha512-8-64-0]).

digest(Algorithm, Bytes, Digest) :-
    shape(Algorithm, Size, Length, Skipped),
    '$digest_blocks'(Bytes, Size, big, Blocks),
    (   Algorithm == sha1
    ->  foldl(compress_sha1, Blocks, [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0], Words)
    ;   known_constants(Size, Starts, Rounds),
        length(Unused, Skipped),
        length(First, 8),
        append([Unused, First, _], Starts),
        foldl(compress_sha2(Size, Rounds), Blocks, First, Words)
    ),
    '$digest_bytes'(Words, Size, big, All),
    length(Found, Length),
    append(Found, _, All),
    !,
    Digest = Found.

% Pads the bytes, and cuts them into lists of 16 words of a Size and a byte order.
'$digest_blocks'(Bytes, Size, Order, Blocks) :-
    length(Bytes, Length),
    CountSize is 2 * Size,
    Free is (-1 - CountSize - Length) mod (16 * Size),
    length(Zeros, Free),
    maplist(=(0), Zeros),
    Bits is 8 * Length,
    '$digest_bytes'([Bits], CountSize, Order, Count),
    append([Bytes, [0x80|Zeros], Count], Padded),
    blocks(Padded, Size, Order, Blocks).

blocks([], _, _, []).
blocks([Byte|Bytes], Size, Order, [Block|Blocks]) :-
    length(Block, 16),
    foldl(word(Order, Size, 0, 0), Block, [Byte|Bytes], Rest),
    blocks(Rest, Size, Order, Blocks).

word(Order, Size, Taken, Sum, Word, Bytes, Rest) :-
    (   Taken =:= Size
    ->  Word = Sum,
        Rest = Bytes
    ;   Bytes = [Byte|Later],
        ( Order == big -> More is Sum << 8 \/ Byte ; More is Sum \/ Byte << (8 * Taken) ),
        Next is Taken + 1,
        word(Order, Size, Next, More, Word, Later, Rest)
    ).

'$digest_bytes'(Words, Size, Order, Bytes) :-
    findall(Byte,
            (   member(Word, Words),
                between(1, Size, Position),
                ( Order == big -> Shift is Size - Position ; Shift is Position - 1 ),
                Byte is Word >> (8 * Shift) /\ 0xFF
            ),
            Bytes).

add(Mask, X, Y, Sum) :-
    Sum is (X + Y) /\ Mask.

compress_sha1(Block, Before, After) :-
    length(Words, 80),
    append(Block, Later, Words),
    extend_sha1(Later, Words),
    Before = [A, B, C, D, E],
    rounds_sha1(Words, 0, A, B, C, D, E, Mixed),
    maplist(add(0xFFFFFFFF), Before, Mixed, After).

extend_sha1([], _).
extend_sha1([Word|Later], [W16|Words]) :-
    Words = [_, W14, _, _, _, _, _, W8, _, _, _, _, W3|_],
    Bits is xor(xor(W16, W14), xor(W8, W3)),
    Word is (Bits << 1 \/ Bits >> 31) /\ 0xFFFFFFFF,
    extend_sha1(Later, Words).

rounds_sha1([], _, A, B, C, D, E, [A, B, C, D, E]).
rounds_sha1([Word|Words], Step, A, B, C, D, E, Mixed) :-
    (   Step < 20
    ->  Bits is ((B /\ C) \/ (\B /\ D)) + 0x5A827999
    ;   Step < 40
    ->  Bits is xor(B, xor(C, D)) + 0x6ED9EBA1
    ;   Step < 60
    ->  Bits is ((B /\ C) \/ (D /\ (B \/ C))) + 0x8F1BBCDC
    ;   Bits is xor(B, xor(C, D)) + 0xCA62C1D6
    ),
    New is ((A << 5 \/ A >> 27) + Bits + E + Word) /\ 0xFFFFFFFF,
    Turned is (B /\ 3) << 30 \/ B >> 2,
    Next is Step + 1,
    rounds_sha1(Words, Next, New, A, Turned, C, D, Mixed).

known_constants(Size, Starts, Rounds) :-
    (   constants(Size, Starts, Rounds)
    ->  true
    ;   findall(Prime, ( between(2, 409, Prime), \+ ( between(2, 20, Factor), Factor < Prime, Prime mod Factor =:= 0 ) ), Primes),
        ( Size =:= 4 -> length(Used, 64) ; length(Used, 80) ),
        append(Used, _, Primes),
        maplist(root_bits(3, Size), Used, Rounds),
        length(Few, 8),
        length(Others, 8),
        append([Few, Others, _], Primes),
        maplist(root_bits(2, Size), Few, Full),
        maplist(root_bits(2, 8), Others, Wide),
        Mask is 1 << (8 * Size) - 1,
        maplist(add(Mask, 0), Wide, Cut),
        append(Full, Cut, Starts),
        assertz(constants(Size, Starts, Rounds))
    ).

% The first word after the point in a root of a prime.
root_bits(Degree, Size, Prime, Word) :-
    Scaled is Prime << (8 * Size * Degree),
    nth_integer_root_and_remainder(Degree, Scaled, Root, _),
    Word is Root mod (1 << (8 * Size)).

compress_sha2(Size, Rounds, Block, Before, After) :-
    Width is 8 * Size,
    Mask is 1 << Width - 1,
    same_length(Rounds, Words),
    append(Block, Later, Words),
    extend_sha2(Later, Words, Width, Mask),
    foldl(round_sha2(Width, Mask), Rounds, Words, Before, Mixed),
    maplist(add(Mask), Before, Mixed, After).

% The three distances of each mixing function.
distances(32, d(7, 18, 3), d(17, 19, 10), d(2, 13, 22), d(6, 11, 25)).
distances(64, d(1, 8, 7), d(19, 61, 6), d(28, 34, 39), d(14, 18, 41)).

turned(Width, Word, Distance, Turned) :-
    Turned is Word >> Distance \/ (Word /\ (1 << Distance - 1)) << (Width - Distance).

% The last distance is a `shift` or a `turn`.
sigma(Width, d(First, Second, Third), Last, Word, Bits) :-
    turned(Width, Word, First, X),
    turned(Width, Word, Second, Y),
    ( Last == shift -> Z is Word >> Third ; turned(Width, Word, Third, Z) ),
    Bits is xor(X, xor(Y, Z)).

extend_sha2([], _, _, _).
extend_sha2([Word|Later], [W16|Words], Width, Mask) :-
    Words = [W15, _, _, _, _, _, _, _, W7, _, _, _, _, W2|_],
    distances(Width, Low, High, _, _),
    sigma(Width, Low, shift, W15, X),
    sigma(Width, High, shift, W2, Y),
    Word is (W16 + X + W7 + Y) /\ Mask,
    extend_sha2(Later, Words, Width, Mask).

round_sha2(Width, Mask, Constant, Word, [A, B, C, D, E, F, G, H], [NewA, A, B, C, NewE, E, F, G]) :-
    distances(Width, _, _, Low, High),
    sigma(Width, Low, turn, A, X),
    sigma(Width, High, turn, E, Y),
    Sum is H + Y + ((E /\ F) \/ (\E /\ G)) + Constant + Word,
    NewE is (D + Sum) /\ Mask,
    NewA is (Sum + X + ((A /\ B) \/ (C /\ (A \/ B)))) /\ Mask.
