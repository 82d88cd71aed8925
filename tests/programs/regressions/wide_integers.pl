% Reference: swipl
% Integers on both sides of 61, 64 and 128 bits, in compiled code and in terms that are evaluated.

:- expects_dialect(swi).

edge(N) :- member(N, [0, 1, -1, 2, -7, 1000003]).
edge(N) :-
    member(Bits, [31, 60, 63, 64, 127, 128, 200]),
    member(Step, [-1, 0]),
    member(Sign, [1, -1]),
    N is Sign * (2 ** Bits + Step).

compiled(product_mod, A, B, R) :- R is (A * B + 12345) mod 1152921504606846883.
compiled(product_mod_negative, A, B, R) :- R is (A * B - 1) mod -1000000007.
compiled(product_masked, A, B, R) :- R is (A * B + 7) /\ 0xFFFFFFFFFFFF.
compiled(product_shifted, A, B, R) :- R is (A * B) >> 70.
compiled(hash, A, B, R) :- R is (xor(A, B) * 1099511628211) /\ 0xFFFFFFFFFFFFFFFF.
compiled(modulus, A, B, R) :- R is (A * A) mod B.
compiled(quotient, A, B, R) :- R is A // B.

expression(A, B, E) :-
    member(E, [A + B, A - B, A * B, A // B, A div B, A mod B, A rem B, gcd(A, B), A /\ B, A \/ B,
               xor(A, B), \A, -A, abs(A), sign(A), min(A, B), max(A, B), A << (B mod 70),
               A >> (B mod 140), A ^ (B mod 4), msb(abs(A) + 1), truncate(float(A)),
               powm(abs(A), abs(B) mod 1000, abs(B) + 1)]).

folded(Values, Sum) :- foldl(fold, Values, 0, Sum).

fold(Value, Sum0, Sum) :- Sum is (Sum0 * 31 + Value) mod 999999999999999999999999999989.

or_error(Goal, R) :- catch(Goal, error(evaluation_error(_), _), R = 42).

main :-
    forall(member(Name, [product_mod, product_mod_negative, product_masked, product_shifted, hash,
                         modulus, quotient]),
           ( findall(R, ( edge(A), edge(B), or_error(compiled(Name, A, B, R), R) ), Values),
             folded(Values, Sum),
             print(Name = Sum), nl
           )),
    forall(expression(A, B, E),
           ( findall(R, ( edge(A), edge(B), or_error(R is E, R) ), Values),
             folded(Values, Sum),
             A = a, B = b,
             print(E = Sum), nl
           )).
