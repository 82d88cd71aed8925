% Reference: swipl
% SHA and MD5, for texts on both sides of the end of a block.
:- expects_dialect(swi).
:- use_module(library(sha)).
:- use_module(library(md5)).

text('').
text('Grüße').
text(Text) :- member(Length, [55, 56, 112]), format(atom(Text), '~*c', [Length, 0'x]).

main :-
    forall(( member(Algorithm, [sha1, sha224, sha256, sha384, sha512]), text(Text) ),
           ( sha_hash(Text, Digest, [algorithm(Algorithm)]), hash_atom(Digest, Atom), writeln(Atom) )),
    forall(text(Text), ( md5_hash(Text, Hash, []), writeln(Hash) )),
    forall(( member(Algorithm, [sha1, sha256]), text(Key), Key \== 'Grüße' ),
           ( hmac_sha(Key, message, Digest, [algorithm(Algorithm)]), hash_atom(Digest, Atom), writeln(Atom) )),
    maplist(variant_sha1, [f(X, X), f(Y, Y), f(X, Y)], [One, Same, Other]),
    ( One == Same, One \== Other -> writeln(variants) ; writeln(wrong) ).
