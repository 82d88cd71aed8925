% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(main), [argv_options/3]).
:- include('run_checks.inc').

check(argv_options([a,'--size=3','--dry-run','--no-colour',b,'--name=x','--','--c'], _, _)).
check(argv_options([], _, _)).
