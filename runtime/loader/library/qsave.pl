% Saved states, which `ferrolog build` replaces.

:- module(qsave, [qsave_program/1, qsave_program/2]).

%! qsave_program(+File)
%  Raises an error that points to `ferrolog build`.
qsave_program(File) :-
    qsave_program(File, []).

%! qsave_program(+File, +Options)
%  The same as qsave_program/1.
qsave_program(File, _) :-
    throw(error(permission_error(create, saved_state, File),
                context(qsave_program/2, 'use `ferrolog build` to make an executable'))).
