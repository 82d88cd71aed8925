% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(semweb/turtle)).
:- include('run_checks.inc').

triple(Text, Triple) :-
    triple(Text, [], Triple).

triple(Text, Options, Triple) :-
    rdf_read_turtle(atom(Text), Triples, [base_uri('b:/d/e'), on_error(error)|Options]),
    member(Found, Triples),
    ( Found = rdf(S, P, O, G:_) -> Triple = rdf(S, P, O, G) ; Triple = Found ).

show(Triples, _:Line) :-
    length(Triples, Count),
    writeln(Line-Count).

check(T^triple('@prefix : <x#> . PREFIX p: <p:/> :a p:b <../u>, <>, p:a\\-b%20c.d; a :e.', T)).
check(T^triple('<a> <b> 1, 2.0, -1e3, +01, .5, 1.e2, true, 7.', T)).
check(T^triple('<a> <b> "s"@en-GB, \'\', """a"b""c\\n\\u0041"""^^<t>. # end', T)).
check(T^triple('_:x <p> [ <q> _:x ; ] , []. [ <r> _:y ].', T)).
check(T^triple('(<a> [ <e> <f> ] ()) <s> (<z>).', [anon_prefix(n)], T)).
check(T^triple('<g> { <a> <b> <c> . <a> <b> <d> . } <x> <y> <z> .', [format(trig)], T)).
check((P-B)^triple('@prefix p: <q:/>. @base <k/>. <a> <b> p:.', [prefixes(P), base_used(B)], _)).
check(T^triple('x:a <b> <c>.', T)).
check(Text^(member(Text, ['<a> <b> .', '<a> <b> <c>', '"s" <b> <c>.', '<a> <b> "s\n".', '<a> <b> (<c>.']),
            catch((triple(Text, _), fail), error(syntax_error(_), _), true))).
check(done^rdf_process_turtle(atom('<a> <b> <c>, <d>.\n<e> <f> <g>.'), show, [])).
