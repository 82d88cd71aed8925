% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(csv)).
:- include('run_checks.inc').

check(R^phrase(csv(R), `a,1,"x, ""y"""\r\n b ,2.5,"7"\n`)).
check(R^phrase(csv(R, [separator(0';), functor(p), convert(false), strip(true)]), ` a ;1\nb;`)).
check(R^phrase(csv(R), `a,b\nc\n`)).
check(R^phrase(csv(R, [match_arity(false)]), `a,b\nc\n`)).
check(S^(phrase(csv([row(a, 1, 'x, "y"'), row("s", 2.5, '')]), C), string_codes(S, C))).
check(R^(tmp_file(rows, F), csv_write_file(F, [row(a, 1), row('b\nc', 2)]), csv_read_file(F, R), delete_file(F))).
