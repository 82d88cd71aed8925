% subterm_positions and comments, for each notation.
% Reference: swipl
:- expects_dialect(swi).

main :-
    forall(member(Text, ["- (a) + -(b) - (c)", "f((a), g()) :- ((b))", "_{b:(1), a:2}", "[\u00e9, `b`|T] = {T}", "{}(x) - [] - -1", "a- (b,c)"]),
           ( term_string(_, Text, [subterm_positions(Positions)]), print(Positions), nl )),
    open_string("% a\n% b\n\n/* % */ x. y % c\n. % d\n", Stream),
    forall(between(1, 3, _),
           (   read_term(Stream, Term, [comments(Comments)]),
               forall(member(Place-Comment, Comments),
                      ( stream_position_data(line_count, Place, Line), print(Term-Line-Comment), nl ))
           )).
