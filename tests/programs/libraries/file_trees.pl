% Reference: swipl
% library(filesex), wildcards, and what absolute_file_name/3 takes for a file.
:- expects_dialect(swi).
:- use_module(library(filesex)).

touch(File) :- open(File, write, Stream), close(Stream).

members(Directory, Options) :-
    findall(Path, directory_member(Directory, Path, Options), Paths),
    msort(Paths, Sorted),
    writeln(Sorted).

main :-
    make_directory_path('tree/a/b'),
    make_directory(kept),
    maplist(touch, ['tree/x.pl', 'tree/.hidden', 'tree/a/y.txt', 'tree/a/b/z.pl', 'kept/k.pl']),
    copy_directory(tree, copy),
    link_file('../kept', 'tree/link', symbolic),
    read_link('tree/link', Link, _), writeln(Link),
    members(copy, []),
    members(copy, [recursive(true), extensions([pl])]),
    members(copy, [recursive(true), hidden(false), exclude_directory(b), exclude('*.txt')]),
    members(tree, [recursive(true), matches('{k,z}.p[a-m]')]),
    members(tree, [recursive(true), follow_links(false), matches('?.pl')]),
    ( absolute_file_name(kept, _, [access(read), file_errors(fail)]) -> writeln(file) ; writeln(no_file) ),
    chmod('tree/x.pl', +x),
    ( access_file('tree/x.pl', execute) -> writeln(executable) ; writeln(plain) ),
    set_time_file('tree/x.pl', [], [modified(86400)]),
    time_file('tree/x.pl', Stamp), writeln(Stamp),
    relative_file_name('/p/q/r.pl', '/p/s/t.pl', Relative), writeln(Relative),
    maplist(delete_directory_and_contents, [tree, copy]),
    members(kept, []),
    delete_directory_and_contents(kept),
    tmp_file_stream(Temporary, Stream, [extension(csv)]),
    close(Stream),
    delete_file(Temporary),
    file_name_extension(_, Extension, Temporary), writeln(Extension).
