% Reference: swipl
% Edges of dicts, digit groups, residual variables and engines that yield.
:- expects_dialect(swi).
:- meta_predicate show(0).

show(Goal) :-
    catch(( Goal -> true ; writeln(failed) ), error(Formal, _), ( functor(Formal, Name, _), writeln(Name) )).

reads(Text) :-
    show(( term_string(Term, Text), writeq(Term), nl )).

first_of(Dict, Dict.a).

each(Dict, Keys) :-
    findall(Key, Dict.Key > 1, Found),
    msort(Found, Keys).

residue(Goal) :-
    call_residue_vars(Goal, Variables),
    length(Variables, Count),
    writeln(Count).

hidden :-
    freeze(_, true).

counting(N) :-
    engine_yield(N),
    ( N < 2 -> M is N + 1, counting(M) ; fail ).

main :-
    maplist(reads, ["t{}", "t{a: -1}", "t{a:1+2}", "t{1:[u{b:c}]}", "table{a:1}",
                    "t{f(x):1}", "t{a}", "1 000", "f(1 , 2)", "0xA_B", "[1_0, 2]"]),
    first_of(t{a: 7}, First), writeln(First),
    each(t{a: 1, b: 2, c: 3}, Keys), writeln(Keys),
    show(( t{a: 1}.b = _ )),
    show(( \+ t{a: 1}.get(b) = _, writeln(absent) )),
    show(( t{b: B, a: 1} = t{a: A, b: 2}, writeln(A-B) )),
    show(( predicate_property(hidden, interpreted), \+ predicate_property(atom_length(_, _), interpreted) )),
    residue(hidden),
    residue(( freeze(X, true), X = 1 )),
    residue(( hidden, fail ; true )),
    residue(call_residue_vars(hidden, _)),
    freeze(Y, true),
    residue(Y = Y),
    engine_create(_, counting(0), Engine),
    forall(between(1, 4, _), show(( engine_next(Engine, N), writeln(N) ))),
    show(engine_fetch(_)).
