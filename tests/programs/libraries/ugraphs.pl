% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(ugraphs)).
:- include('run_checks.inc').

sample([a-[b,c], b-[d], c-[d,e], d-[f], e-[], f-[]]).

check(vertices_edges_to_ugraph([z], [a-c,a-b,c-a,a-b], _)).
check((V-E)^(sample(G), vertices(G, V), edges(G, E))).
check((N-M)^(sample(G), neighbours(a, G, N), neighbors(e, G, M))).
check(H^(sample(G), add_vertices(G, [z,a], H))).
check(H^(sample(G), del_vertices(G, [d,b], H))).
check(H^(sample(G), add_edges(G, [e-z,a-b], H))).
check(H^(sample(G), del_edges(G, [a-b,x-y], H))).
check(H^(sample(G), transpose_ugraph(G, H))).
check(H^(sample(G), transitive_closure(G, H))).
check(transitive_closure([a-[b],b-[a],c-[a]], _)).
check(H^(sample(G), complement(G, H))).
check(H^(sample(G), compose(G, G, H))).
check(ugraph_union([a-[b],b-[]], [a-[c],c-[]], _)).
check(connect_ugraph([1-[2],2-[]], _, _)).
check(R^(sample(G), reachable(c, G, R))).
check(R^(sample(G), reachable(z, G, R))).
check(S^(sample(G), top_sort(G, S))).
check(top_sort([a-[d],b-[d,e],c-[e,h],d-[f,g,h],e-[g],f-[],g-[],h-[]], _)).
check(top_sort([a-[b],b-[a]], _)).
check(top_sort([a-[b],b-[]], _, _)).
