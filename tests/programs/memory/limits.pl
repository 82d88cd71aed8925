% Cyclic terms pass through the term built-ins, and requests too large for memory are errors.

main :-
    List = [a, Free|List],
    Tree = node(Tree, Tree, Free),
    forall(member(Name-Term, [list-List, tree-Tree]),
           forall(cyclic_case(Term, Label, Goal), report(Name-Label, Goal))),
    forall(huge_case(Label, Goal), report(Label, Goal)).

cyclic_case(T, is_list, is_list(T)).
cyclic_case(T, ground, ground(T)).
cyclic_case(T, cyclic_term, cyclic_term(T)).
cyclic_case(T, length, length(T, _)).
cyclic_case(T, sort, sort(T, _)).
cyclic_case(T, term_variables, term_variables(T, [_])).
cyclic_case(T, variant, (copy_term(T, U), T =@= U, T \== U)).
cyclic_case(T, subsumes, (copy_term(T, U), subsumes_term(T, U))).
cyclic_case(T, sorted, (copy_term(T, U), sort([T, U, T, U, T, U, T, U, a], [a, _, _]))).
cyclic_case(T, hash, (numbervars(T, 0, 1), term_hash(T, H), integer(H))).
cyclic_case(T, bagof, bagof(X, member(X, [T, T]), [_, _])).
cyclic_case(T, global, (g_assign(cycle, T), g_read(cycle, U), T = U)).

huge_case(length, length(_, 1000000000000)).
huge_case(length_past_a_word, length(_, 100000000000000000000)).
huge_case(own_length, length(L, L)).
huge_case(functor, functor(_, f, 1000000000000)).
huge_case(array, g_assign(huge, g_array(1000000000000))).
huge_case(growing_array, (g_assign(huge, g_array_auto(1)), g_assign(huge(1000000000000), 1))).
huge_case(array_in_itself, (A = g_array([A]), g_assign(huge, A))).
huge_case(quantifier_in_itself, (G = x^G, bagof(_, G, _))).

report(Label, Goal) :-
    catch(( \+ Goal -> Result = no ; Result = yes ), error(Error, _), functor(Error, Result, _)),
    write(Label), write(': '), write(Result), nl.
