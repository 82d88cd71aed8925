% Lesser predicates of SWI-Prolog.

:- module(swi_extras,
          [ findnsols/4, findnsols/5, catch_with_backtrace/3,
            set_prolog_stack/2, succ_or_zero/2, random_float/1, float_class/2, var_number/2,
            is_callable/1, is_most_general_term/1, call_dcg/3, blob/2, no_style_check/1,
            call_residue_vars/2, '$skip_list'/3, garbage_collect_clauses/0, sig_atomic/1, functor/4,
            read_clause/3, initialization/2, bounded_number/3, float_parts/4, compile_predicates/1,
            trim_heap/0, '$pi_head'/2, '$head_name_arity'/3, '$flushed_predicate'/1
          ]).

:- meta_predicate
    findnsols(+, ?, 0, -),
    findnsols(+, ?, 0, -, ?),
    catch_with_backtrace(0, ?, 0),
    call_residue_vars(0, -),
    call_dcg(//, ?, ?),
    sig_atomic(0),
    compile_predicates(:),
    '$flushed_predicate'(:),
    initialization(0, +).

%! findnsols(+Count, ?Template, :Goal, -List)
%  Like findall/3, with Count answers at a time; backtracking gives the next lot.
findnsols(Count, Template, Goal, List) :-
    findnsols(Count, Template, Goal, List, []).

%! findnsols(+Count, ?Template, :Goal, -List, ?Tail)
%  Like findnsols/4, with List ending in Tail.
findnsols(Count, Template, Goal, List, Tail) :-
    must_be(nonneg, Count),
    (   Count =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Answer-Copy),
        Lot = lot(0, _),
        functor(Slots, slots, 16),
        nb_setarg(2, Lot, Slots),
        (   call_det(Copy, IsLast),
            add_answer(Lot, Answer),
            (   IsLast == true
            ->  !
            ;   arg(1, Lot, Count)
            )
        ;   true
        ),
        Lot = lot(Size, Filled),
        nb_setarg(1, Lot, 0),
        slots_list(Size, Filled, Tail, List)
    ).

% The slots double when they are full, so that each answer is copied a few times at most.
add_answer(Lot, Answer) :-
    Lot = lot(Size, Slots),
    (   functor(Slots, _, Size)
    ->  length(Free, Size),
        slots_list(Size, Slots, Free, Arguments),
        Larger =.. [slots|Arguments],
        nb_setarg(2, Lot, Larger)
    ;   true
    ),
    Next is Size + 1,
    arg(2, Lot, Room),
    nb_setarg(Next, Room, Answer),
    nb_setarg(1, Lot, Next).

slots_list(Index, Slots, Tail, List) :-
    (   Index =:= 0
    ->  List = Tail
    ;   arg(Index, Slots, Answer),
        Previous is Index - 1,
        slots_list(Previous, Slots, [Answer|Tail], List)
    ).

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery)
%  The same as catch/3: errors carry no backtrace.
catch_with_backtrace(Goal, Catcher, Recovery) :-
    catch(Goal, Catcher, Recovery).

%! set_prolog_stack(+Stack, +Setting)
%  Takes advice on sizes, and has no use for it: the stacks grow as needed. limit/1 is refused.
set_prolog_stack(Stack, Setting) :-
    must_be(oneof([global, local, trail, argument]), Stack),
    must_be(compound, Setting),
    ( Setting = limit(_) -> domain_error(stack_parameter, Setting) ; true ).

%! succ_or_zero(+Natural, -Previous)
%  Previous is Natural - 1, or 0 if Natural is 0.
succ_or_zero(Natural, Previous) :-
    (   Natural == 0
    ->  Previous = 0
    ;   succ(Previous, Natural)
    ).

%! random_float(-Float)
%  Float is random, and strictly between 0 and 1.
random_float(Float) :-
    Float is random_float.

%! float_class(+Float, -Class)
%  Class is nan, infinite, zero, subnormal or normal.
float_class(Float, Class) :-
    must_be(float, Float),
    (   Float =\= Float
    ->  Class = nan
    ;   abs(Float) =:= inf
    ->  Class = infinite
    ;   Float =:= 0
    ->  Class = zero
    ;   abs(Float) < 2.2250738585072014e-308
    ->  Class = subnormal
    ;   Class = normal
    ).

%! bounded_number(?Low, ?High, +Number)
%  Number is finite, and lies strictly between Low and High. If they are unbound, they are its neighbours.
bounded_number(Low, High, Number) :-
    must_be(number, Number),
    (   ( nonvar(Low) ; nonvar(High) )
    ->  Low < Number,
        Number < High
    ;   integer(Number)
    ->  Low is Number - 1,
        High is Number + 1
    ;   abs(Number) < inf,
        Low is nexttoward(Number, -inf),
        High is nexttoward(Number, inf)
    ).

%! float_parts(+Float, ?Mantissa, ?Base, ?Exponent)
%  Float is Mantissa * 2 ** Exponent, where Mantissa is zero, or at least 0.5 and below 1 in size.
float_parts(Float, Mantissa, 2, Exponent) :-
    must_be(float, Float),
    (   Float =:= 0
    ->  Mantissa = Float,
        Exponent = 0
    ;   Exact is rational(Float),
        Exponent is msb(abs(numerator(Exact))) - msb(denominator(Exact)) + 1,
        Mantissa is float(( Exact * (1 << max(0, -Exponent)) ) rdiv (1 << max(0, Exponent)))
    ).

%! compile_predicates(:Indicators)
%  Checks that these predicates exist. Their clauses run as fast as they did, and may still be changed.
compile_predicates(Qualified) :-
    strip_module(Qualified, Module, Indicators),
    must_be(list, Indicators),
    forall(member(Indicator, Indicators),
           ( current_predicate(Module:Indicator) -> true ; existence_error(procedure, Module:Indicator) )).

%! trim_heap
%  The same as garbage_collect/0.
trim_heap :-
    garbage_collect.

%! var_number(@Term, -Number)
%  Term is a variable that numbervars/3 has given Number.
var_number(Term, Number) :-
    nonvar(Term),
    Term = '$VAR'(Number).

%! is_callable(@Term)
%  The same as callable/1.
is_callable(Term) :-
    callable(Term).

%! is_most_general_term(@Term)
%  Term is an atom, or a list or a compound term whose arguments are distinct variables.
is_most_general_term(Term) :-
    (   is_list(Term)
    ->  Arguments = Term
    ;   callable(Term),
        Term \= [_|_],
        Term =.. [_|Arguments]
    ),
    term_variables(Arguments, Variables),
    Variables == Arguments.

%! call_dcg(:Body, ?Before, ?After)
%  Like phrase/3, for a state that need not be a list.
call_dcg(Body, Before, After) :-
    must_be(callable, Body),
    dcg_translate_rule((state --> Body), (state(First, Last) :- Goal)),
    First = Before,
    Last = After,
    call(Goal).

%! blob(@Term, ?Type)
%  Term is an atom, whose Type is `text`, or the `reserved_symbol` `[]` of the swi dialect.
blob(Term, Type) :-
    (   atom(Term)
    ->  Type = text
    ;   Term == [],
        Type = reserved_symbol
    ).

%! no_style_check(+Style)
%  Turns a warning off, by the name that Quintus Prolog has for it.
no_style_check(Style) :-
    style_check(-Style).

%! call_residue_vars(:Goal, -Variables)
%  Calls Goal. Variables are those that it has given attributes or changed them of, and left unbound.
call_residue_vars(Goal, Variables) :-
    term_attvars(Goal, Known),
    maplist(with_constraints, Known, Before),
    '$swap_residue'(Outer, [start]),
    call(Goal),
    '$swap_residue'(Newest, Outer),
    ( Outer == [] -> true ; append(Newest, Outer, Both), '$swap_residue'(_, Both) ),
    reverse(Newest, Made),
    partition(is_unchanged, Before, Same, _),
    pairs_keys(Same, Unchanged),
    term_attvars(Goal, Reached),
    include(attvar, Made, Unbound),
    term_variables(Unchanged-Unbound-Reached, All),
    term_variables(Unchanged, Distinct),
    append(Distinct, Variables, All).

with_constraints(Variable, Variable-(Copy-Goals)) :-
    copy_term(Variable, Copy, Goals).

is_unchanged(Variable-Before) :-
    attvar(Variable),
    with_constraints(Variable, _-Now),
    Now =@= Before.

% SWI-Prolog's libraries rest on this: List has Length cells, and then Rest.
'$skip_list'(Length, List, Rest) :-
    '$count_cells'(List, Length, Rest).

%! garbage_collect_clauses
%  The same as garbage_collect/0.
garbage_collect_clauses :-
    garbage_collect.

%! sig_atomic(:Goal)
%  Calls Goal once. Programs get no signals that it could hold back.
sig_atomic(Goal) :-
    once(Goal).

%! functor(?Term, ?Name, ?Arity, ?Type)
%  As functor/3. Type is `atom`, `compound`, `callable` or `atomic`.
functor(Term, Name, Arity, Type) :-
    ( var(Type) -> true ; must_be(oneof([atom, compound, callable, atomic]), Type) ),
    (   var(Term),
        Type == compound
    ->  compound_name_arity(Term, Name, Arity)
    ;   compound(Term)
    ->  compound_name_arity(Term, Name, Arity),
        memberchk(Type, [compound, callable])
    ;   functor(Term, Name, Arity),
        (   compound(Term)
        ->  memberchk(Type, [compound, callable])
        ;   atom(Term)
        ->  memberchk(Type, [atom, callable, atomic])
        ;   Type = atomic
        )
    ).

%! read_clause(+Stream, -Clause, +Options)
%  Like read_term/3, but goes on after a syntax error unless Options say otherwise.
read_clause(Stream, Clause, Options) :-
    read_term(Stream, Clause, [syntax_errors(dec10)|Options]).

%! initialization(:Goal, +When)
%  As a goal, this takes only `now` and `after_load`, and calls Goal at once.
initialization(Goal, When) :-
    must_be(oneof([now, after_load]), When),
    initialization(Goal).

% SWI-Prolog's library(prolog_code) rests on these two.
'$pi_head'(Indicator, Head) :-
    (   ( nonvar(Indicator), Indicator = _:_ ; nonvar(Head), Head = _:_ )
    ->  Indicator = Module:Plain,
        Head = Module:Goal,
        '$pi_head'(Plain, Goal)
    ;   nonvar(Indicator),
        Indicator = Name//Count
    ->  plus(Count, 2, Arity),
        functor(Head, Name, Arity)
    ;   Indicator = Name/Arity,
        '$head_name_arity'(Head, Name, Arity)
    ).

'$head_name_arity'(Head, Name, Arity) :-
    (   compound(Head)
    ->  compound_name_arity(Head, Name, Arity)
    ;   functor(Head, Name, Arity)
    ).

% SWI-Prolog's libraries ask with this, while they load, whether a predicate has clauses yet.
'$flushed_predicate'(Head) :-
    predicate_property(Head, defined).
