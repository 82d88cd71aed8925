% Errors have words, and time/1 reports each answer and keeps them all.

main :-
    catch(atom_length(_, _), Error, true),
    message_to_codes(Error, Codes),
    format('~s~n', [Codes]),
    findall(X, time((X = a ; X = b)), Xs),
    write(Xs), nl,
    catch(time(throw(ball)), Ball, (write(Ball), nl)),
    (   time(atom(1))
    ->  true
    ;   write(failed), nl
    ),
    text_concat(ab, Rest, abcd), write(Rest), nl,
    text_concat([a], b, Chars), write(Chars), nl.

message_hook(format(_, [Processor, _]), informational, _) :-
    float(Processor),
    write(timed), nl.
