% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(codesio)).
:- use_module(library(charsio)).
:- use_module(library(readln)).
:- use_module(library(porter_stem)).
:- use_module(library(pprint)).
:- include('run_checks.inc').

line_words(Text, Words) :-
    open_string(Text, Stream),
    current_input(Old),
    setup_call_cleanup(set_input(Stream), once(readln(Words)), set_input(Old)).

check((format_to_codes("~w!", [a], _), format_to_codes("b", [], _, _))).
check((write_to_codes(f('A'), _), write_term_to_codes('A', _, [quoted(true)]))).
check(C^with_output_to_codes(write(a), C)).
check(T^(open_codes_stream(`a.`, S), read(S, T))).
check((format_to_chars("~w", [a], _), write_to_chars(b, _), atom_to_chars(c, _), number_to_chars(1, _))).
check(line_words("Hello, World! it's 12 3.5 a_b x-y. more\nnext", _)).
check(line_words("12ab -3 1.5.2 (a) \"q\"", _)).
check(line_words("", _)).
check(tokenize_atom('Hello, it''s 12 3.5 a_b x-y -3 12ab 1e3.', _)).
check(done^(print_term(f(a, [1,'B'], "s"), []), nl)).
check(done^(numlist(1001, 1015, L), print_term(f([g(L)], [a-1], h(x)), []), nl)).
