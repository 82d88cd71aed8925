% Recursions that hold a stream or a deadline at each level, or go through a hook, end in
% an error that can be caught.
:- expects_dialect(swi).

main :-
    forall(member(Goal, [capture, timed, print(same), print(deeper(0)), message]),
           (   catch(Goal, error(resource_error(Resource), _), true),
               writeln(Resource)
           )),
    findall(Stream, stream_property(Stream, output), Streams),
    length(Streams, Count),
    format('~d output streams are open~n', [Count]),
    captures(2000, Text),
    writeln(Text).

capture :- with_output_to(atom(_), capture).

timed :- call_with_time_limit(1000, timed).

message :- print_message(error, format('again', [])).

message_hook(Message, Kind, _) :- print_message(Kind, Message).

portray(same) :- print(same).
portray(deeper(N)) :- print(deeper(s(N))).

captures(0, bottom) :- !.
captures(Depth, Text) :-
    Less is Depth - 1,
    with_output_to(atom(Text), call_with_time_limit(1000, (captures(Less, Inner), write(Inner)))).
