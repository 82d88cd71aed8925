% Printing a large term over several lines.

:- module(pprint, [print_term/2]).

%! print_term(@Term, +Options)
%  Prints Term, an argument a line where it does not fit. The options are output/1, left_margin/1,
%  right_margin/1, tab_width/1, write_options/1, operators/1, fullstop/1 and nl/1.
print_term(Term, Options) :-
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Column), Options, 0),
    option(right_margin(Margin), Options, 72),
    option(tab_width(Tab), Options, 8),
    option(write_options(Given), Options, [quoted(true), portray(true)]),
    option(indent_arguments(Indent), Options, auto),
    ( memberchk(Indent, [auto, true]) -> true ; domain_error(print_term_option, indent_arguments(Indent)) ),
    ( option(operators(false), Options) -> Plain = true ; Plain = false ),
    append([ignore_ops(Plain)|Given], [numbervars(true), priority(999)], Writing),
    \+ \+ ( copy_term_nat(Term, Copy),
            numbervars(Copy, 0, _),
            lay_out(Copy, Column, page(Stream, Margin, Tab, Writing))
          ),
    ( option(fullstop(true), Options) -> write(Stream, '.') ; true ),
    ( option(nl(true), Options) -> nl(Stream) ; true ).

lay_out(Term, Column, Page) :-
    Page = page(Stream, Margin, _, Writing),
    with_output_to(atom(Flat), write_term(Term, Writing)),
    atom_length(Flat, Width),
    (   ( Column + Width < Margin ; \+ compound(Term) )
    ->  write(Stream, Flat)
    ;   is_list(Term)
    ->  write(Stream, '[ '),
        Inner is Column + 2,
        one_a_line(Term, Inner, Page),
        new_line(Column, Page),
        write(Stream, ']')
    ;   Term =.. [Name, Left, Right],
        Writing = [ignore_ops(false)|_],
        current_op(Priority, Type, Name),
        memberchk(Type, [xfx, xfy, yfx])
    ->  (   Priority < 1000,
            atomic(Left),
            is_list(Right)
        ->  format(atom(Front), '~q ~q ', [Left, Name]),
            after(Front, [Right], Column, Page)
        ;   write(Stream, Flat)
        )
    ;   Term =.. [Name|Arguments],
        format(atom(Front), '~q(', [Name]),
        after(Front, Arguments, Column, Page),
        write(Stream, ')')
    ).

after(Front, Terms, Column, Page) :-
    arg(1, Page, Stream),
    write(Stream, Front),
    atom_length(Front, Width),
    Inner is Column + Width,
    one_a_line(Terms, Inner, Page).

one_a_line([Term|Terms], Column, Page) :-
    lay_out(Term, Column, Page),
    (   Terms == []
    ->  true
    ;   arg(1, Page, Stream),
        write(Stream, ','),
        new_line(Column, Page),
        one_a_line(Terms, Column, Page)
    ).

new_line(Column, page(Stream, _, Tab, _)) :-
    ( Tab > 1 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs = 0, Spaces = Column ),
    format(Stream, '~n~*c~*c', [Tabs, 0'\t, Spaces, 32]).
