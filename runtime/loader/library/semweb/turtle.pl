% Reading RDF in Turtle and TriG (W3C, 2014).
%
% The input is a file, stream(Stream) or atom(Text). A triple is rdf(Subject, Predicate, Object), with
% Graph:Line as a fourth argument inside a named graph. The options are base_uri/1, anon_prefix/1, format/1,
% resources/1, on_error/1 and graph/1; prefixes/1, namespaces/1, base_used/1 and error_count/1 give results.

:- module(turtle, [rdf_read_turtle/3, rdf_load_turtle/3, rdf_process_turtle/3]).

:- use_module(library(semweb/turtle_tokens)).

:- meta_predicate
    rdf_process_turtle(+, 2, +),
    read_document(+, +, 4, ?, ?),
    with_input(+, 2).

%! rdf_read_turtle(+Input, -Triples, +Options)
%  Reads all triples. A statement with an error is reported and left out, or raises with on_error(error).
rdf_read_turtle(Input, Triples, Options) :-
    read_document(Input, Options, collected, Found, []),
    Triples = Found.

collected(Triples, _, All, Rest) :-
    append(Triples, Rest, All).

%! rdf_load_turtle(+Input, -Triples, +Options)
%  The same as rdf_read_turtle/3.
rdf_load_turtle(Input, Triples, Options) :-
    rdf_read_turtle(Input, Triples, Options).

%! rdf_process_turtle(+Input, :Handler, +Options)
%  Calls Handler with the triples of each statement, and with Graph:Line.
rdf_process_turtle(Input, Handler, Options) :-
    read_document(Input, Options, handled(Handler), [], _).

handled(Handler, Triples, Place, [], []) :-
    once(call(Handler, Triples, Place)).

read_document(Input, Options, Sink, Sunk0, Sunk) :-
    must_be(list, Options),
    with_input(Input, read_stream(Options, Sink, Sunk0, Sunk)).

% Read also gets the base that holds unless an option gives one.
with_input(Input, Read) :-
    must_be(nonvar, Input),
    (   Input = stream(Stream)
    ->  call(Read, Stream, [])
    ;   Input = atom(Text)
    ->  setup_call_cleanup(open_string(Text, Stream), call(Read, Stream, 'http://www.example.com/'), close(Stream))
    ;   ( atomic(Input), uri_file_name(Input, Name) -> true ; Name = Input ),
        absolute_file_name(Name, File, [access(read), extensions(['', ttl])]),
        uri_file_name(Base, File),
        setup_call_cleanup(open(File, read, Stream, [encoding(utf8)]), call(Read, Stream, Base), close(Stream))
    ).

read_stream(Options, Sink, Sunk0, Sunk, Stream, UsualBase) :-
    option(base_uri(Base), Options, UsualBase),
    option(graph(Graph), Options, Base),
    option(anon_prefix(Stem), Options, []),
    choice(format(Format), Options, [auto, turtle, trig]),
    choice(resources(Resources), Options, [iri, uri]),
    choice(on_error(OnError), Options, [warning, error]),
    empty_assoc(Empty),
    statements(reader(Stream, Format, OnError, Graph, Sink), outside,
               names(Base, Empty, style(Stem, Resources), nodes(0, Empty)), names(Used, Prefixes, _, _),
               0, Errors, Sunk0, Sunk),
    assoc_to_list(Prefixes, All),
    ( All = [''-_|Named] -> true ; Named = All ),
    maplist(result(Options), [prefixes(Named), namespaces(Named), base_used(Used), error_count(Errors)]).

choice(Option, Options, [Usual|Others]) :-
    option(Option, Options, Usual),
    arg(1, Option, Value),
    must_be(oneof([Usual|Others]), Value).

result(Options, Result) :-
    functor(Result, Name, 1),
    functor(Asked, Name, 1),
    ( option(Asked, Options) -> Asked = Result ; true ).

% Where is `outside`, `unnamed` or graph(Name).
statements(Reader, Where0, Names0, Names, Errors0, Errors, Sunk0, Sunk) :-
    Reader = reader(Stream, Format, OnError, Graph, Sink),
    '$turtle_tokens'(Stream, Tokens),
    catch(statement(Tokens, Format, Where0, Where, Names0, Names1, Triples, Start), turtle(Fault, at(Line, Column)), true),
    (   var(Fault)
    ->  Errors1 = Errors0,
        (   Triples == []
        ->  Sunk1 = Sunk0
        ;   ( Where0 = graph(Name) -> maplist(quad(Name:Start), Triples, Found) ; Found = Triples ),
            call(Sink, Found, Graph:Start, Sunk0, Sunk1)
        )
    ;   character_count(Stream, Count),
        Error = error(Fault, stream(Stream, Line, Column, Count)),
        ( OnError == error -> throw(Error) ; print_message(error, Error) ),
        Errors1 is Errors0 + 1,
        ( last(Tokens, '}'-_) -> Where = outside ; last(Tokens, '{'-_) -> Where = unnamed ; Where = Where0 ),
        Names1 = Names0,
        Sunk1 = Sunk0
    ),
    (   last(Tokens, end-_)
    ->  Names = Names1, Errors = Errors1, Sunk = Sunk1
    ;   statements(Reader, Where, Names1, Names, Errors1, Errors, Sunk1, Sunk)
    ).

quad(Graph, rdf(Subject, Predicate, Object), rdf(Subject, Predicate, Object, Graph)).

% A directive without `@` has no full stop, so a statement follows it in the same tokens.
statement(Tokens, Format, Where0, Where, Names0, Names, Triples, Line) :-
    (   Where0 == outside,
        Tokens = [word(Word)-_|Later],
        downcase_atom(Word, Keyword),
        directive(Keyword, Names0, Names1, Later, Rest)
    ->  statement(Rest, Format, Where0, Where, Names1, Names, Triples, Line)
    ;   Tokens = [_-at(Line, _)|_],
        sentence(Format, Where0, Where, Names0, Names, Triples, Tokens, _)
    ).

sentence(_, Where0, Where, Names, Names, []) -->
    ( { Where0 == outside } -> [end-_] ; ['}'-_] ), !,
    { Where = outside }.
sentence(_, outside, outside, Names0, Names, []) -->
    [tag(Keyword)-_],
    directive(Keyword, Names0, Names), !,
    mark('.').
sentence(Format, outside, Where, Names0, Names, []) -->
    graph_start(Label, At), !,
    {   Format == turtle
    ->  throw(turtle(syntax_error('A graph needs the format trig'), At))
    ;   Label == none
    ->  Where = unnamed, Names = Names0
    ;   Where = graph(Name),
        node(Label, Name, Names0, Names, _, _)
    }.
sentence(_, Where0, Where, Names0, Names, Triples) -->
    ( resource(Subject) -> [] ; expected('a subject') ),
    properties(Pairs),
    ( { Pairs \== [] ; Subject = blank([_|_]) } -> [] ; expected('a predicate') ),
    ( { Where0 \== outside }, ['}'-_] -> { Where = outside } ; mark('.'), { Where = Where0 } ),
    {   node(Subject, Node, Names0, Names1, Triples, Rest),
        described(Pairs, Node, Names1, Names, Rest, [])
    }.

directive(prefix, Names0, names(Base, Prefixes, Style, Nodes)) -->
    ( [name(Prefix, '')-_] -> [] ; expected('a prefix') ),
    declared(Names0, Iri),
    { Names0 = names(Base, Prefixes0, Style, Nodes), put_assoc(Prefix, Prefixes0, Iri, Prefixes) }.
directive(base, Names0, names(Base, Prefixes, Style, Nodes)) -->
    declared(Names0, Base),
    { Names0 = names(_, Prefixes, Style, Nodes) }.

declared(Names, Iri) -->
    ( [iri(Text)-At] -> { resolved(iri(Text)-At, Names, Iri) } ; expected('an IRI') ).

graph_start(Label, At) -->
    ( [word(Word)-_], { downcase_atom(Word, graph) } -> graph_label(Label) ; graph_label(Label) -> [] ; { Label = none } ),
    ( [(=)-_] -> [] ; [] ),
    ['{'-At].

graph_label(Label) -->
    resource(Label),
    { Label \= list(_), Label \= blank([_|_]) }.

mark(Mark) -->
    ( [Mark-_] -> [] ; { format(atom(Quoted), '"~w"', [Mark]) }, expected(Quoted) ).

expected(What) -->
    [Token-At],
    {   ( Token = fault(Message) -> true ; atom_concat('Expected ', What, Message) ),
        throw(turtle(syntax_error(Message), At))
    }.

iri(Token-At) -->
    [Token-At],
    { Token = iri(_) ; Token = name(_, _) }, !.

resource(named(Iri)) --> iri(Iri), !.
resource(label(Name)) --> [label(Name)-_], !.
resource(blank(Pairs)) --> ['['-_], !, properties(Pairs), mark(']').
resource(list(Objects)) --> ['('-_], items(Objects).

items([]) --> [')'-_], !.
items([Object|Objects]) --> object(Object), items(Objects).

properties([Verb-[Object|Objects]|Pairs]) -->
    ( [word(a)-_] -> { rdf(type, Type), Verb = known(Type) } ; iri(Iri), { Verb = named(Iri) } ), !,
    object(Object),
    more_objects(Objects),
    ( semicolons -> properties(Pairs) ; { Pairs = [] } ).
properties([]) --> [].

semicolons --> [(;)-_], ( semicolons -> [] ; [] ).

more_objects([Object|Objects]) --> [','-_], !, object(Object), more_objects(Objects).
more_objects([]) --> [].

object(Object) --> resource(Object), !.
object(Object) -->
    [text(Text)-_], !,
    (   [tag(Language)-_]
    ->  { Object = known(literal(lang(Language, Text))) }
    ;   [(^^)-_]
    ->  ( iri(Type) -> { Object = typed(Type, Text) } ; expected('a type') )
    ;   { Object = known(literal(Text)) }
    ).
object(known(literal(type(Type, Text)))) -->
    ( [number(Name, Text)-_] ; [word(Text)-_], { memberchk(Text, [true, false]), Name = boolean } ), !,
    { atom_concat('http://www.w3.org/2001/XMLSchema#', Name, Type) }.
object(_) --> expected('an object').

rdf(Name, Iri) :-
    atom_concat('http://www.w3.org/1999/02/22-rdf-syntax-ns#', Name, Iri).

% The node that a term stands for, and the triples that are written inside it.
node(known(Node), Node, Names, Names) --> [].
node(named(Iri), Node, Names, Names) --> { resolved(Iri, Names, Node) }.
node(typed(Iri, Text), literal(type(Type, Text)), Names, Names) --> { resolved(Iri, Names, Type) }.
node(label(Label), Node, Names0, Names) -->
    {   Names0 = names(_, _, _, nodes(_, Labels0)),
        (   get_assoc(Label, Labels0, Node)
        ->  Names = Names0
        ;   new_node(Node, Names0, names(Base, Prefixes, Style, nodes(Count, _))),
            put_assoc(Label, Labels0, Node, Labels),
            Names = names(Base, Prefixes, Style, nodes(Count, Labels))
        )
    }.
node(blank(Pairs), Node, Names0, Names) -->
    { new_node(Node, Names0, Names1) },
    described(Pairs, Node, Names1, Names).
node(list(Objects), Node, Names0, Names) -->
    { cell(Objects, Node, Names0, Names1) },
    cells(Objects, Node, Names1, Names).

cell([], Nil, Names, Names) :- rdf(nil, Nil).
cell([_|_], Node, Names0, Names) :- new_node(Node, Names0, Names).

cells([], _, Names, Names) --> [].
cells([Object|Objects], Cell, Names0, Names) -->
    { rdf(first, First), rdf(rest, Rest) },
    related([Object], Cell, First, Names0, Names1),
    { cell(Objects, Next, Names1, Names2) },
    [rdf(Cell, Rest, Next)],
    cells(Objects, Next, Names2, Names).

described([], _, Names, Names) --> [].
described([Verb-Objects|Pairs], Subject, Names0, Names) -->
    node(Verb, Predicate, Names0, _),
    related(Objects, Subject, Predicate, Names0, Names1),
    described(Pairs, Subject, Names1, Names).

related([], _, _, Names, Names) --> [].
related([Object|Objects], Subject, Predicate, Names0, Names) -->
    node(Object, Node, Names0, Names1),
    [rdf(Subject, Predicate, Node)],
    related(Objects, Subject, Predicate, Names1, Names).

new_node(Node, names(Base, Prefixes, Style, nodes(Count0, Labels)), names(Base, Prefixes, Style, nodes(Count, Labels))) :-
    Count is Count0 + 1,
    ( Style = style(Stem, _), atom(Stem), Stem \== [] -> atom_concat(Stem, Count, Node) ; Node = node(Count) ).

resolved(Token-At, names(Base, Prefixes, style(_, Resources), _), Iri) :-
    (   Token = name(Prefix, Local)
    ->  ( get_assoc(Prefix, Prefixes, Space) -> true ; throw(turtle(existence_error(turtle_prefix, Prefix), At)) ),
        atom_concat(Space, Local, Whole)
    ;   Token = iri(Text),
        ( ( Base == [] ; uri_is_global(Text) ) -> Whole = Text ; uri_resolve(Text, Base, Whole) )
    ),
    ( Resources == uri -> uri_iri(Whole, Iri) ; Iri = Whole ).
