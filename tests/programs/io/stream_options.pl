% Reference: swipl
% The options that change the bytes of a file, and what a stream says of itself.
:- expects_dialect(swi).

round_trip(Writing, Reading) :-
    open('text.tmp', write, Out, Writing), format(Out, 'é~n😀', []), close(Out),
    read_file_to_codes('text.tmp', Bytes, [type(binary)]),
    read_file_to_codes('text.tmp', Codes, Reading),
    writeln(Bytes-Codes).

main :-
    round_trip([encoding(utf8), bom(true)], []),
    round_trip([encoding(utf8), bom(true)], [encoding(utf8), bom(false)]),
    round_trip([encoding(utf16le), bom(true)], []),
    round_trip([encoding(utf16be), bom(false)], [encoding(utf16be)]),
    round_trip([encoding=utf8, newline(dos), lock(write)], [encoding(utf8), newline(dos)]),
    delete_file('text.tmp'),
    with_output_to(string(Text), ( set_stream(current_output, line_position(4)), format('~ta~6|') )),
    print(Text), nl,
    open_string("size(1). size(2).", Source),
    set_stream(Source, file_name(made)),
    stream_property(Source, file_name(Name)), writeln(Name),
    load_files(made, [stream(Source)]),
    Goal = size(Size), forall(Goal, writeln(Size)),
    load_files(absent, [if(exists)]),
    write_term({a}+[b], [ignore_ops, brace_terms(true)]), nl,
    write_term([a], [no_lists(true), quoted(true)]), nl,
    write_term(άλφα, [quoted(true), quote_non_ascii(true)]), nl.
