% A time limit stops work that doubles at each step, though it has no loop and no recursion.

:- expects_dialect(swi).
:- use_module(library(time)).

main :-
    limited(choices(0)),
    limited(level1(0, _)).

limited(Goal) :-
    catch(call_with_time_limit(0.2, Goal), time_limit_exceeded, writeln('gave up')).

choices(A0) :-
    ( A1 is A0 + 1 ; A1 is A0 * 3 mod 1009 ),
    ( A2 is A1 + 1 ; A2 is A1 * 3 mod 1009 ),
    ( A3 is A2 + 1 ; A3 is A2 * 3 mod 1009 ),
    ( A4 is A3 + 1 ; A4 is A3 * 3 mod 1009 ),
    ( A5 is A4 + 1 ; A5 is A4 * 3 mod 1009 ),
    ( A6 is A5 + 1 ; A6 is A5 * 3 mod 1009 ),
    ( A7 is A6 + 1 ; A7 is A6 * 3 mod 1009 ),
    ( A8 is A7 + 1 ; A8 is A7 * 3 mod 1009 ),
    ( A9 is A8 + 1 ; A9 is A8 * 3 mod 1009 ),
    ( A10 is A9 + 1 ; A10 is A9 * 3 mod 1009 ),
    ( A11 is A10 + 1 ; A11 is A10 * 3 mod 1009 ),
    ( A12 is A11 + 1 ; A12 is A11 * 3 mod 1009 ),
    ( A13 is A12 + 1 ; A13 is A12 * 3 mod 1009 ),
    ( A14 is A13 + 1 ; A14 is A13 * 3 mod 1009 ),
    ( A15 is A14 + 1 ; A15 is A14 * 3 mod 1009 ),
    ( A16 is A15 + 1 ; A16 is A15 * 3 mod 1009 ),
    ( A17 is A16 + 1 ; A17 is A16 * 3 mod 1009 ),
    ( A18 is A17 + 1 ; A18 is A17 * 3 mod 1009 ),
    ( A19 is A18 + 1 ; A19 is A18 * 3 mod 1009 ),
    ( A20 is A19 + 1 ; A20 is A19 * 3 mod 1009 ),
    ( A21 is A20 + 1 ; A21 is A20 * 3 mod 1009 ),
    ( A22 is A21 + 1 ; A22 is A21 * 3 mod 1009 ),
    ( A23 is A22 + 1 ; A23 is A22 * 3 mod 1009 ),
    ( A24 is A23 + 1 ; A24 is A23 * 3 mod 1009 ),
    ( A25 is A24 + 1 ; A25 is A24 * 3 mod 1009 ),
    ( A26 is A25 + 1 ; A26 is A25 * 3 mod 1009 ),
    ( A27 is A26 + 1 ; A27 is A26 * 3 mod 1009 ),
    ( A28 is A27 + 1 ; A28 is A27 * 3 mod 1009 ),
    ( A29 is A28 + 1 ; A29 is A28 * 3 mod 1009 ),
    ( A30 is A29 + 1 ; A30 is A29 * 3 mod 1009 ),
    ( A31 is A30 + 1 ; A31 is A30 * 3 mod 1009 ),
    ( A32 is A31 + 1 ; A32 is A31 * 3 mod 1009 ),
    ( A33 is A32 + 1 ; A33 is A32 * 3 mod 1009 ),
    ( A34 is A33 + 1 ; A34 is A33 * 3 mod 1009 ),
    ( A35 is A34 + 1 ; A35 is A34 * 3 mod 1009 ),
    ( A36 is A35 + 1 ; A36 is A35 * 3 mod 1009 ),
    ( A37 is A36 + 1 ; A37 is A36 * 3 mod 1009 ),
    ( A38 is A37 + 1 ; A38 is A37 * 3 mod 1009 ),
    ( A39 is A38 + 1 ; A39 is A38 * 3 mod 1009 ),
    ( A40 is A39 + 1 ; A40 is A39 * 3 mod 1009 ),
    A40 < 0,
    !.

level1(A, E) :- level2(A, B), level2(B, C), level2(C, D), level2(D, E).
level2(A, E) :- level3(A, B), level3(B, C), level3(C, D), level3(D, E).
level3(A, E) :- level4(A, B), level4(B, C), level4(C, D), level4(D, E).
level4(A, E) :- level5(A, B), level5(B, C), level5(C, D), level5(D, E).
level5(A, E) :- level6(A, B), level6(B, C), level6(C, D), level6(D, E).
level6(A, E) :- level7(A, B), level7(B, C), level7(C, D), level7(D, E).
level7(A, E) :- level8(A, B), level8(B, C), level8(C, D), level8(D, E).
level8(A, E) :- level9(A, B), level9(B, C), level9(C, D), level9(D, E).
level9(A, E) :- level10(A, B), level10(B, C), level10(C, D), level10(D, E).
level10(A, E) :- level11(A, B), level11(B, C), level11(C, D), level11(D, E).
level11(A, E) :- level12(A, B), level12(B, C), level12(C, D), level12(D, E).
level12(A, E) :- level13(A, B), level13(B, C), level13(C, D), level13(D, E).
level13(A, E) :- level14(A, B), level14(B, C), level14(C, D), level14(D, E).
level14(A, E) :- level15(A, B), level15(B, C), level15(C, D), level15(D, E).
level15(A, E) :- level16(A, B), level16(B, C), level16(C, D), level16(D, E).
level16(A, E) :- level17(A, B), level17(B, C), level17(C, D), level17(D, E).
level17(A, E) :- level18(A, B), level18(B, C), level18(C, D), level18(D, E).
level18(A, E) :- level19(A, B), level19(B, C), level19(C, D), level19(D, E).
level19(A, E) :- level20(A, B), level20(B, C), level20(C, D), level20(D, E).
level20(A, E) :- level21(A, B), level21(B, C), level21(C, D), level21(D, E).
level21(A, B) :- B is (A * 31 + 7) mod 1009.

% Calls that the compiler can see, so that each gets a specialised version.
modes :- write(never), choices(0), level1(0, X), write(X).
