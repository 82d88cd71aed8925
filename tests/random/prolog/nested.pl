% Runs a goal as a directive, and so in a query within the running one.
:- dynamic(nested/1).

nested(Goal) :-
    trim(Goal, Start, 60, _),
    plain_copy(Start, Copy),
    tmp_file(nested, File),
    open(File, write, Stream),
    write_canonical(Stream, (:- run(Copy, Copy))),
    write(Stream, ' .\n'),
    close(Stream),
    consult(File),
    delete_file(File).
