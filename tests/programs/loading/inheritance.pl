% Reference: swipl
% What modules made at run time inherit, and temporary modules.
:- expects_dialect(swi).
:- use_module(parts/overrider).

shared(user).

show(Goal) :-
    catch(findall(Goal, Goal, Answers), error(Formal, _), Answers = Formal),
    \+ \+ ( numbervars(Answers, 0, _), print(Answers), nl ).

ask_own(X, Y) :- assertz(own:shared(own)), own:shared(X), own:last([1], Y).
ask_heir(X) :- heir:shared(X).
remember(Module) :- assertz(Module:note(kept)).
recall(Module, Note) :- Module:note(Note).

main :-
    forall(member(Goal,
                  [ assertz(base:shared(base)), assertz((child:ask(X) :- shared(X))), child:ask(_),
                    add_import_module(child, base, end), child:ask(_), import_module(child, _),
                    delete_import_module(child, base), delete_import_module(child, base),
                    add_import_module(child, base, start), import_module(child, _),
                    add_import_module(heir, base, start), ask_heir(_), ask_own(_, _),
                    override(_, _),
                    add_import_module(base, child, start),
                    set_module(alone:base(system)), alone:shared(_), alone:atom_length(abc, _),
                    default_module(alone, _), import_module(user, _),
                    in_temporary_module(scratch, remember(scratch), recall(scratch, _)),
                    current_module(scratch), in_temporary_module(scratch, true, recall(scratch, _))
                  ]),
           show(Goal)),
    in_temporary_module(Module, remember(Module), recall(Module, Note)),
    print(Note), nl.
