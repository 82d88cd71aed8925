% A documented option or flag that would have no effect is an error that names it.
:- expects_dialect(swi).

try(Goal) :-
    catch(( Goal, writeln(accepted) ), error(Formal, _), ( print(Formal), nl )).

main :-
    try(write_term('', [partial(true)])),
    try(write_term('', [partial(false), attributes(write), not_in_any_manual(1)])),
    try(( freeze(X, true), write_term(X, [attributes(write)]) )),
    try(term_string(_, "a", [var_prefix(true)])),
    try(set_stream(user_input, timeout(1))),
    try(set_stream(user_input, lock(write))),
    try(open(never, write, _, [create([read])])),
    try(set_prolog_flag(character_escapes, false)),
    try(set_prolog_flag(generate_debug_info, true)),
    try(process_create(path(true), [], [detached(true)])),
    try(print_term(a, [indent_arguments(false)])),
    try(absolute_file_name(a, _, [solutions(some)])),
    try(ansi_format([fg(mauve)], '', [])),
    try(style_check(-spelling)),
    try(qsave_program(state)).
