% What the manual documents either works or is refused.

:- expects_dialect(swi).

:- use_module(library(main)).
:- thread_local own/1.
:- dynamic shared/1.
:- catch(prolog_load_context(stream, _), error(Fault, _), (print(Fault), nl)).

main :-
    forall(case(Goal), report(Goal)).

report(Goal) :-
    catch(( Goal -> Result = true ; Result = false ), error(Result, _), true),
    \+ \+ ( numbervars(Goal-Result, 0, _), format("~p: ~p~n", [Goal, Result]) ).

case(predicate_property(own(_), thread_local)).
case(predicate_property(shared(_), thread_local)).
case(predicate_property(shared(_), size(_))).
case(module_property(user, program_size(_))).
case((dynamic([first/1], [thread(local)]), predicate_property(first(_), thread_local))).
case((dynamic(second/1 as (local, multifile)), predicate_property(second(_), multifile))).
case(dynamic([third/1], [monotonic(true)])).
case(thread_property(main, system_thread_id(_))).
case(set_stream(user_output, write_errors(ignore))).
case(loaded([module(elsewhere)], elsewhere:fourth(1))).
case(loaded([imports([])], true)).
case((reloaded("fifth --> [].", "fifth(a, b)."), predicate_property(fifth(_, _), non_terminal))).
case(cli_parse_debug_options([spy(main)], _)).
case(nth0(-1, [a], _, _)).
case(nth1(0, [a], _, _)).
case(permutation(a, _)).
case(ord_symdiff(_, [a], b)).
case(ord_union([a], _, _, b)).
case(ord_intersection(_, _)).
case(top_sort(_, [a])).
case(del_vertices(_, [a], b)).
case(connect_ugraph([a-[b], b-[]], _, _)).
case(reset_gensym(_)).
case(ht_pairs(_, _)).

loaded(Options, Goal) :-
    load_text("fourth(1).", Options),
    call(Goal).

reloaded(Before, After) :-
    load_text(Before, []),
    load_text(After, []).

load_text(Text, Options) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(text, [stream(Stream)|Options]), close(Stream)).
