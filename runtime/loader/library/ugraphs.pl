% Directed graphs without weights.
%
% A graph is a list of Vertex-Neighbours pairs in the order of the vertices, where Neighbours is an
% ordered set. An edge is From-To.

:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3,
            add_vertices/3, del_vertices/3, add_edges/3, del_edges/3,
            transpose_ugraph/2, symmetric_closure/2, transitive_closure/2, complement/2, compose/3,
            ugraph_union/3, connect_ugraph/3, reachable/3, top_sort/2, top_sort/3,
            min_path/5, min_paths/3
          ]).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph)
%  Graph has Edges, their ends, and Vertices.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, SortedEdges),
    with_ends(SortedEdges, Vertices, All),
    sort(All, SortedVertices),
    attach_edges(SortedVertices, SortedEdges, Graph).

with_ends([], Vertices, Vertices).
with_ends([From-To|Edges], Vertices, [From,To|All]) :-
    with_ends(Edges, Vertices, All).

attach_edges([], _, []).
attach_edges([Vertex|Vertices], Edges, [Vertex-Neighbours|Graph]) :-
    edges_from(Edges, Vertex, Neighbours, Rest),
    attach_edges(Vertices, Rest, Graph).

edges_from(Edges, Vertex, Neighbours, Rest) :-
    (   Edges = [From-To|Later],
        From == Vertex
    ->  Neighbours = [To|More],
        edges_from(Later, Vertex, More, Rest)
    ;   Neighbours = [],
        Rest = Edges
    ).

%! vertices(+Graph, -Vertices)
%  Vertices is the ordered set of the vertices of Graph.
vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges)
%  Edges is the ordered set of the edges of Graph.
edges([], []).
edges([From-Neighbours|Graph], Edges) :-
    edges_onto(Neighbours, From, Edges, Rest),
    edges(Graph, Rest).

edges_onto([], _, Rest, Rest).
edges_onto([To|Neighbours], From, [From-To|Edges], Rest) :-
    edges_onto(Neighbours, From, Edges, Rest).

%! neighbours(+Vertex, +Graph, -Neighbours)
%  Neighbours are the vertices that an edge leads to from Vertex.
neighbours(Vertex, [Here-Found|Graph], Neighbours) :-
    (   Here == Vertex
    ->  Neighbours = Found
    ;   neighbours(Vertex, Graph, Neighbours)
    ).

%! neighbors(+Vertex, +Graph, -Neighbours)
%  The same as neighbours/3.
neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%! add_vertices(+Old, +Vertices, -New)
%  New is Old with Vertices.
add_vertices(Old, Vertices, New) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Old, Added, New).

%! del_vertices(+Old, +Vertices, -New)
%  New is Old without Vertices and the edges that touch them.
del_vertices(Old, Vertices, New) :-
    must_be(list, Old),
    sort(Vertices, Unwanted),
    without_vertices(Old, Unwanted, New).

without_vertices([], _, []).
without_vertices([Vertex-Neighbours|Old], Unwanted, New) :-
    (   ord_memberchk(Vertex, Unwanted)
    ->  New = Rest
    ;   ord_subtract(Neighbours, Unwanted, Kept),
        New = [Vertex-Kept|Rest]
    ),
    without_vertices(Old, Unwanted, Rest).

%! add_edges(+Old, +Edges, -New)
%  New is Old with Edges and their ends.
add_edges(Old, Edges, New) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Old, Added, New).

%! del_edges(+Old, +Edges, -New)
%  New is Old without Edges, but with all of its vertices.
del_edges(Old, Edges, New) :-
    must_be(list, Old),
    edges(Old, All),
    sort(Edges, Unwanted),
    ord_subtract(All, Unwanted, Kept),
    vertices(Old, Vertices),
    attach_edges(Vertices, Kept, New).

%! transpose_ugraph(+Graph, -Transposed)
%  Transposed is Graph with every edge turned round.
transpose_ugraph(Graph, Transposed) :-
    must_be(list, Graph),
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices(Graph, Vertices),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%! symmetric_closure(+Graph, -Closure)
%  Closure has every edge of Graph in both directions.
symmetric_closure(Graph, Closure) :-
    transpose_ugraph(Graph, Transposed),
    ugraph_union(Graph, Transposed, Closure).

%! transitive_closure(+Graph, -Closure)
%  Closure has an edge wherever Graph has a path of one edge or more.
transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Index),
    maplist(close_vertex(Index), Graph, Closure).

close_vertex(Index, Vertex-Neighbours, Vertex-Reached) :-
    reached_from(Neighbours, Index, Reached).

%! complement(+Graph, -Complement)
%  Complement has an edge between two different vertices just where Graph has none.
complement(Graph, Complement) :-
    must_be(list, Graph),
    vertices(Graph, Vertices),
    maplist(complement_vertex(Vertices), Graph, Complement).

complement_vertex(Vertices, Vertex-Neighbours, Vertex-Strangers) :-
    ord_subtract(Vertices, Neighbours, Others),
    ord_del_element(Others, Vertex, Strangers).

%! compose(+First, +Second, -Composed)
%  Composed has an edge wherever an edge of First is followed by one of Second.
compose(First, Second, Composed) :-
    must_be(list, First),
    must_be(list, Second),
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Widened),
    ord_list_to_assoc(Second, Index),
    maplist(compose_vertex(Index), Widened, Composed).

compose_vertex(Index, Vertex-Neighbours, Vertex-Reached) :-
    maplist(successors(Index), Neighbours, Sets),
    ord_union(Sets, Reached).

successors(Index, Vertex, Neighbours) :-
    (   get_assoc(Vertex, Index, Found)
    ->  Neighbours = Found
    ;   Neighbours = []
    ).

%! ugraph_union(+Graph1, +Graph2, -Union)
%  Union has the vertices and edges of both graphs.
ugraph_union(Graph1, Graph2, Union) :-
    append(Graph1, Graph2, Both),
    keysort(Both, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(unite_neighbours, Groups, Union).

unite_neighbours(Vertex-Sets, Vertex-Neighbours) :-
    ord_union(Sets, Neighbours).

%! connect_ugraph(+Old, -Start, -New)
%  New is Old with a vertex Start, before all others in order, that has an edge to each of them.
connect_ugraph(Graph, Start, Connected) :-
    must_be(list, Graph),
    vertices(Graph, Vertices),
    (   Vertices = [First|_]
    ->  ( number(First) -> Start is First - 1 ; Start = -1 ),
        Connected = [Start-Vertices|Graph]
    ;   Start-Connected = 0-[]
    ).

%! reachable(+Vertex, +Graph, -Reached)
%  Reached is the ordered set of Vertex and all that a path leads to from it.
reachable(Vertex, Graph, Reached) :-
    ord_list_to_assoc(Graph, Index),
    get_assoc(Vertex, Index, _),
    reached_from([Vertex], Index, Reached).

reached_from(Starts, Index, Reached) :-
    breadth_first(Starts, Index, Trails),
    assoc_to_keys(Trails, Reached).

% Trails maps each vertex that is reached to a shortest path from one of Starts, last vertex first.
breadth_first(Starts, Index, Trails) :-
    empty_assoc(None),
    discover(Starts, [], None, Found, Queue, Back),
    explore(Queue, Back, Index, Found, Trails).

explore(Queue, Back, Index, Known, Trails) :-
    (   Queue == Back
    ->  Trails = Known
    ;   Queue = [[Vertex|Before]|Waiting],
        successors(Index, Vertex, Neighbours),
        discover(Neighbours, [Vertex|Before], Known, Found, Back, NewBack),
        explore(Waiting, NewBack, Index, Found, Trails)
    ).

discover([], _, Known, Known, Back, Back).
discover([Vertex|Vertices], Trail, Known, Found, Queue, Back) :-
    (   get_assoc(Vertex, Known, _)
    ->  discover(Vertices, Trail, Known, Found, Queue, Back)
    ;   put_assoc(Vertex, Known, [Vertex|Trail], More),
        Queue = [[Vertex|Trail]|Rest],
        discover(Vertices, Trail, More, Found, Rest, Back)
    ).

%! min_path(+From, +To, +Graph, -Path, -Length)
%  Path is a shortest path, both ends included, and has Length edges.
min_path(From, To, Graph, Path, Length) :-
    trails_from(From, Graph, Trails),
    get_assoc(To, Trails, Trail),
    reverse(Trail, Path),
    Trail = [_|Steps],
    length(Steps, Length).

%! min_paths(+From, +Graph, -Tree)
%  Tree is the graph of one shortest path from From to each vertex that it reaches.
min_paths(From, Graph, Tree) :-
    trails_from(From, Graph, Trails),
    assoc_to_values(Trails, All),
    convlist(last_edge, All, Edges),
    vertices_edges_to_ugraph([From], Edges, Tree).

last_edge([To,From|_], From-To).

trails_from(From, Graph, Trails) :-
    ord_list_to_assoc(Graph, Index),
    get_assoc(From, Index, _),
    breadth_first([From], Index, Trails).

%! top_sort(+Graph, -Sorted)
%  Sorted has the vertices so that every edge leads forward; it fails on a cycle.
top_sort(Graph, Sorted) :-
    top_sort(Graph, [], Sorted).

%! top_sort(+Graph, ?Tail, -Sorted)
%  Like top_sort/2, with Sorted ending in Tail.
top_sort(Graph, Tail, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    maplist(count_neighbours, Transposed, Counts),
    convlist(is_source, Counts, Sources),
    ord_list_to_assoc(Counts, Waiting),
    ord_list_to_assoc(Graph, Index),
    release(Sources, Index, Waiting, Order),
    same_length(Transposed, Order),
    append(Order, Tail, Sorted).

count_neighbours(Vertex-Neighbours, Vertex-Count) :-
    length(Neighbours, Count).

is_source(Vertex-0, Vertex).

% Waiting maps each vertex to the number of edges into it from vertices not yet placed.
release([], _, _, []).
release([Vertex|Ready], Index, Waiting, [Vertex|Order]) :-
    successors(Index, Vertex, Neighbours),
    foldl(one_edge_fewer, Neighbours, Ready-Waiting, NowReady-StillWaiting),
    release(NowReady, Index, StillWaiting, Order).

one_edge_fewer(Vertex, Ready-Waiting, NowReady-StillWaiting) :-
    get_assoc(Vertex, Waiting, Count, StillWaiting, Fewer),
    Fewer is Count - 1,
    (   Fewer =:= 0
    ->  NowReady = [Vertex|Ready]
    ;   NowReady = Ready
    ).
