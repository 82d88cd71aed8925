% exception/3 gives a global variable its value when it is first read.
% Reference: swipl
:- expects_dialect(swi).
:- multifile user:exception/3.

user:exception(undefined_global_variable, counter, retry) :- writeln(making), nb_setval(counter, 7).

main :-
    b_getval(counter, First), nb_getval(counter, Second), writeln(First-Second),
    catch(nb_getval(other, _), error(Formal, _), writeln(Formal)).
