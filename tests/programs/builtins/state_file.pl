% A state file brings back the operators as they were.

main :-
    restored(Kept, Dropped),
    write(Kept-Dropped), nl.

restored(Kept, Dropped) :-
    temporary_file('', state, File),
    op(200, xfy, kept),
    write_pl_state_file(File),
    op(0, xfy, kept),
    op(200, xfy, dropped),
    read_pl_state_file(File),
    delete_file(File),
    findall(Priority, current_op(Priority, _, kept), Kept),
    findall(Priority, current_op(Priority, _, dropped), Dropped).
