% C conversions take the arguments that the directives of a format leave over.
% Reference: gprolog

main :-
    format('%3d|%-4d|%05d|%.3d|%i~n', [7, 12, -42, 5, 123456]),
    format('~w %8.2f|%e|%g~n', [value, 3.14159, 1500.0, 0.5]),
    format('%s|%6s|%-6s|%.2s~n', [plain, right, left, short]).
