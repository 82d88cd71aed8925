% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(readutil)).
:- include('run_checks.inc').

with_file(Text, File, Goal) :-
    tmp_file(readutil, File),
    setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)),
    setup_call_cleanup(true, once(Goal), delete_file(File)).

check(C^with_file("ab\nc", F, read_file_to_codes(F, C, []))).
check(C^with_file("ab", F, read_file_to_codes(F, C, [tail(_)]))).
check(S^with_file("ab\nc\n", F, read_file_to_string(F, S, []))).
check(T^with_file("a. f(X, X).\n", F, read_file_to_terms(F, T, []))).
check(C^(open_string("xy", S), read_stream_to_codes(S, C))).
check([A,B,C,D]^(open_string("x\ny", S), read_line_to_codes(S, A, B), read_line_to_codes(S, C, D))).
check([A,B,C]^(open_string("x\r\ny", S), read_line_to_string(S, A), read_line_to_codes(S, B), read_line_to_string(S, C))).
