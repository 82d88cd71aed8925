% Printing a large term over several lines.

:- module(pprint, [print_term/2]).

%! print_term(@Term, +Options)
%  Prints Term, an argument a line where it does not fit; the options are output/1 and right_margin/1.
print_term(Term, Options) :-
    current_output(Current),
    option(output(Stream), Options, Current),
    option(right_margin(Margin), Options, 72),
    \+ \+ ( copy_term_nat(Term, Copy),
            numbervars(Copy, 0, _),
            lay_out(Copy, 0, page(Stream, Margin))
          ).

lay_out(Term, Column, Page) :-
    Page = page(Stream, Margin),
    format(atom(Flat), '~W', [Term, [quoted(true), numbervars(true), priority(999)]]),
    atom_length(Flat, Width),
    (   ( Column + Width < Margin ; \+ compound(Term) )
    ->  write(Stream, Flat)
    ;   is_list(Term)
    ->  write(Stream, '[ '),
        Inner is Column + 2,
        one_a_line(Term, Inner, Page),
        new_line(Column, Stream),
        write(Stream, ']')
    ;   Term =.. [Name, Left, Right],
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
    Page = page(Stream, _),
    write(Stream, Front),
    atom_length(Front, Width),
    Inner is Column + Width,
    one_a_line(Terms, Inner, Page).

one_a_line([Term|Terms], Column, Page) :-
    lay_out(Term, Column, Page),
    (   Terms == []
    ->  true
    ;   Page = page(Stream, _),
        write(Stream, ','),
        new_line(Column, Stream),
        one_a_line(Terms, Column, Page)
    ).

new_line(Column, Stream) :-
    Tabs is Column // 8,
    Spaces is Column mod 8,
    format(Stream, '~n~*c~*c', [Tabs, 0'\t, Spaces, 32]).
