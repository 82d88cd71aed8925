% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- use_module(library(pure_input)).
:- include('run_checks.inc').

parse(Grammar, Text, Rest) :-
    string_codes(Text, Codes),
    phrase(Grammar, Codes, RestCodes),
    string_codes(Rest, RestCodes).

generate(Grammar, Text) :-
    once(phrase(Grammar, Codes)),
    string_codes(Text, Codes).

rows([]) --> eos, !.
rows([X-Y|Rows]) --> integer(X), whites, integer(Y), eol, rows(Rows).

from_file(Text, Rows) :-
    tmp_file(grammar, File),
    setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)),
    once(phrase_from_file(rows(Rows), File)),
    delete_file(File).

check(parse(integer(_), "-12a", _)).
check(parse(integer(_), "+7", _)).
check(parse(integer(_), "a", _)).
check(parse(number(_), "3.25e2x", _)).
check(parse(number(_), "3.x", _)).
check(parse(number(_), "1e3", _)).
check(parse(number(_), "2ex", _)).
check(parse(number(_), "-.5", _)).
check(parse(float(_), "4", _)).
check(parse(float(_), "4.5", _)).
check(parse(digits(_), "12a", _)).
check(parse(digit(_), "a", _)).
check(parse(xinteger(_), "fFg", _)).
check(parse(xdigits(_), "a1z", _)).
check(parse(whites, " \t\nx", _)).
check(parse(blanks, " \t\nx", _)).
check(parse(blanks_to_nl, "  \n x", _)).
check(parse(blanks_to_nl, " x", _)).
check(parse(nonblanks(_), "ab c", _)).
check(parse(string(_), "ab", _)).
check(parse(string_without(",;", _), "ab;c", _)).
check(parse(string_without(`,`, _), "ab", _)).
check(parse(alpha_to_lower(_), "Qx", _)).
check(parse(alpha_to_lower(_), "-", _)).
check(parse(prolog_var_name(_), "Ab_1+", _)).
check(parse(eol, "\r\nx", _)).
check(parse(eol, "", _)).
check(parse(eos, "x", _)).
check(parse(remainder(_), "xy", _)).
check(generate((integer(-3), atom(' f'), number(1.5), xinteger(255), float(2.0)), _)).
check(parse(sequence(digit, _), "12x", _)).
check(parse(sequence(integer, `,`, _), "1,2,3x", _)).
check(parse(sequence(integer, `,`, _), "1,2,x", _)).
check(parse(sequence(integer, `,`, _), "1x", _)).
check(parse(sequence(integer, `,`, _), "x", _)).
check(parse(sequence(string, `,`, _), "ab,c", _)).
check(parse(sequence(`[`, integer, `,`, `]`, _), "[1,2]x", _)).
check(generate(sequence(integer, `, `, [1,2,3]), _)).
check(parse(optional(integer(X), {X = none}), "x", _)).
check(parse(optional(integer(X), {X = none}), "5x", _)).
check(generate(foreach(member(X, [1,2,3]), integer(X), `+`), _)).
check(generate(foreach(member(X, [1,2,3]), integer(X)), _)).
check(Rows^from_file("1 2\n3 4\n", Rows)).
