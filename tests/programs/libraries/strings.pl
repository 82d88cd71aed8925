% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(strings)).
:- use_module(library(ctypes)).
:- use_module(library(ansi_term)).
:- include('run_checks.inc').

check(string_lines("a\nb\n", _)).
check(string_lines("a\r\n\nb", _)).
check(string_lines("", _)).
check(string_lines(_, ["a",b])).
check(indent_lines("> ", "a\n\nb\n", _)).
check(dedent_lines("  a\n    b\n  c", _, [])).
check(L^findall(C, (member(C, `aZ5_ .`), is_alpha(C)), L)).
check(L^findall(C, (member(C, `aZ5_ .`), is_alnum(C)), L)).
check(L^findall(C, (member(C, `aZ5_ .`), is_punct(C)), L)).
check(L^findall(C, (member(C, `aZ5_ .`), is_csymf(C)), L)).
check((is_digit(0'7), is_upper(0'A), is_lower(0'a), is_space(10), is_white(9), is_endline(10))).
check(is_digit(0'f, 16, _)).
check(is_paren(0'(, _)).
check((to_lower(0'A, _), to_lower(0'a, _), to_upper(0'a, _), to_upper(0'1, _))).
check((upper_lower(0'A, _), upper_lower(_, 0'b))).
check(S^with_output_to(string(S), ansi_format([bold,fg(red)], "~w!", [plain]))).
