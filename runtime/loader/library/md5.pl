% The MD5 digest (RFC 1321).

:- module(md5, [md5_hash/3]).

%! md5_hash(+Text, -Hash, +Options)
%  Hash is the digest of Text, as an atom of hexadecimal digits. The option is encoding(Encoding).
md5_hash(Text, Hash, Options) :-
    option(encoding(Encoding), Options, utf8),
    string_bytes(Text, Bytes, Encoding),
    '$digest_blocks'(Bytes, 4, little, Blocks),
    foldl(compress, Blocks, [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476], Words),
    '$digest_bytes'(Words, 4, little, Digest),
    hash_atom(Digest, Hash).

compress(Block, Before, After) :-
    Message =.. [words|Block],
    Before = [A, B, C, D],
    rounds(0, Message, A, B, C, D, Mixed),
    maplist(add, Before, Mixed, After).

add(X, Y, Sum) :-
    Sum is (X + Y) /\ 0xFFFFFFFF.

rounds(Step, Message, A, B, C, D, Mixed) :-
    (   Step =:= 64
    ->  Mixed = [A, B, C, D]
    ;   Round is Step >> 4,
        mix(Round, Step, B, C, D, Bits, Index),
        Position is (Index /\ 15) + 1,
        arg(Position, Message, Word),
        Next is Step + 1,
        Sum is (A + Bits + Word + floor(abs(sin(Next)) * 4294967296.0)) /\ 0xFFFFFFFF,
        Turn is Round * 4 + (Step /\ 3) + 1,
        arg(Turn, shifts(7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21), Shift),
        New is (B + (Sum << Shift \/ Sum >> (32 - Shift))) /\ 0xFFFFFFFF,
        rounds(Next, Message, D, New, B, C, Mixed)
    ).

mix(0, Step, B, C, D, Bits, Step) :- Bits is (B /\ C) \/ (\B /\ D).
mix(1, Step, B, C, D, Bits, Index) :- Bits is (D /\ B) \/ (\D /\ C), Index is 5 * Step + 1.
mix(2, Step, B, C, D, Bits, Index) :- Bits is xor(B, xor(C, D)), Index is 3 * Step + 5.
mix(3, Step, B, C, D, Bits, Index) :- Bits is xor(C, B \/ \D), Index is 7 * Step.
