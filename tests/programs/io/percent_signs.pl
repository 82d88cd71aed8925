% Reference: gprolog
% `%%` is one sign even where no conversion follows.

main :-
    format('%% 100%%~n', []),
    format('~w%%~n', [50]).
