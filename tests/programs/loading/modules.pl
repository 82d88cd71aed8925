% Reference: swipl
% Imports, meta-arguments, qualified goals and the database, across modules.
:- expects_dialect(swi).
:- use_module(parts/shapes).
:- use_module(parts/own_heaps).

step(X, user(X)).
memory(user_memory).
user_only(found).
append(_, _, user_append).

check(import, A) :- area(square(3), A).
check(operator, yes) :- square(2) bigger square(1).
check(private_operator, P) :- current_op(P, _, private_operator).
check(private, E) :- G = scale(1, 2, _), catch(G, error(E, _), true).
check(qualified, A) :- shapes:scale(2, 4, A).
check(qualified_late, A) :- M = shapes, G = scale(2, 5, A), M:G.
check(qualified_control, A) :- G = (step(1, B), !, step(B, A)), shapes:G.
check(qualified_closure, L) :- maplist(shapes:step, [1, 2], L).
check(qualified_closure_late, L) :- G = shapes:scale(2), maplist(G, [1, 2], L).
check(innermost_module, A) :- user:shapes:step(1, A).
check(closure_of_caller, A) :- twice(step, 0, A).
check(closure_of_caller_late, A) :- G = step, twice(G, 0, A).
check(called_late, A) :- G = twice(step, 0, A), G.
check(lambda, A) :- twice([X, Y]>>step(X, Y), 0, A).
check(module_lambda, L) :- shapes:maplist([X, Y]>>step(X, Y), [1], L).
check(inspected_goal, done) :- describe(member(1, [1])).
check(own_closure, A) :- apply_own(1, A).
check(undeclared_meta, A) :- run(step(1, A)).
check(falls_back_to_user, A) :- run(user_only(A)).
check(own_database, L-M) :- remember(a), remember(b), remembered(L), memory(M).
check(exported_dynamic, L) :- assertz(stock(2)), G = stock(3), assertz(G), findall(X, shapes:stock(X), L).
check(retract_exported, L) :- retract(stock(1)), findall(X, stock(X), L).
check(new_module, L) :- assertz(scratch:item(1)), C = scratch:item(2), assertz(C), findall(X, scratch:item(X), L).
check(new_module_late, X) :- M = elsewhere, assertz(M:(rule(Y) :- fact(Y))), assertz(M:fact(7)), M:rule(X).
check(grammar, A) :- phrase(digits(D), `12a`, _), atom_codes(A, D).
check(grammar_late, D) :- G = (digit(D), [0'x]), phrase(shapes:G, `1x`).
check(import_over_library, A) :- last([1], A).
check(library_by_name, A-B) :- lists:append([1], [2], A), append([1], [2], B).
check(setof_in_module, L) :- setof(X, Y^(shapes:member(X-Y, [b-1, a-2])), L).
check(current_predicate, yes) :- current_predicate(shapes:scale/3), \+ current_predicate(scale/3).
check(names_in_module, L) :- shapes:own_names(L).
check(listing_in_module, done) :- shapes:show_memory.
check(renamed, A) :- size(square(4), A).
check(module_named_like_library, P) :- pair_up(1, 2, P).
check(clause_as_written, B) :- clause(check(import_over_library, 1), B).

main :-
    forall(clause(check(Name, _), _), show(Name)).

show(Name) :-
    (   catch(check(Name, Result), Error, Result = raised(Error))
    ->  true
    ;   Result = failed
    ),
    print(Name-Result), nl.
