% Reference: swipl
% Files that a running program writes and loads.
:- expects_dialect(swi).

save(File, Lines) :-
    setup_call_cleanup(open(File, write, Stream),
                       forall(member(Line, Lines), format(Stream, "~w~n", [Line])),
                       close(Stream)).

answers(Text) :-
    term_string(Goal, Text),
    findall(Goal, Goal, Answers),
    print(Answers), nl.

main :-
    tmp_file(consulted, Base),
    atom_concat(Base, '.pl', File),
    atom_concat(Base, '_module.pl', Module),
    save(File, [":- initialization(writeln(loaded)).", ":- op(700, xfx, eats).", "cat eats fish.",
                ":- X eats _, writeln(X).", "pair --> [a], [b].", ":- dynamic count/1.", "count(1)."]),
    consult(Base),
    answers("_ eats _"), answers("phrase(pair, _)"),
    save(File, ["dog eats bone.", ":- dynamic count/1.", "count(2)."]),
    consult(File),
    ensure_loaded(File),
    answers("_ eats _"), answers("count(_)"),
    save(Module, [":- module(late, [shown/1]).", "shown(X) :- last([1], X).",
                  ":- writeln(between_clauses).", "last(_, own)."]),
    use_module(Module),
    answers("shown(_)"), answers("last([1], _)"),
    atom_concat(Base, '_partly.pl', Partly),
    save(Partly, [":- module(partly, [wanted/0, unwanted/0]).", "unwanted.", "secret :- write(own).",
                  "wanted :- format('~w ~@~n', [secret, secret])."]),
    use_module(Partly, [wanted/0]),
    delete_file(Partly),
    answers("wanted"),
    catch(answers("unwanted"), error(existence_error(procedure, _), _), writeln(not_imported)),
    delete_file(File), delete_file(Module),
    catch(consult(File), error(existence_error(Kind, _), _), writeln(Kind)).
