% Coloured and emphasised text on a terminal.

:- module(ansi_term, [ansi_format/3, ansi_hyperlink/2, ansi_hyperlink/3]).

%! ansi_format(+Styles, +Format, +Arguments)
%  Like format/2, in styles such as `bold`, fg(red), bg8(17) and fg(R, G, B) if the output is a terminal.
%  An atom that names a class of messages, such as `code`, adds no style.
ansi_format(Styles, Format, Arguments) :-
    flatten([Styles], List),
    convlist(known_code, List, Codes),
    current_output(Stream),
    (   is_coloured(Stream)
    ->  atomic_list_concat(Codes, ;, Sequence),
        escape(Stream, '[~wm', [Sequence]),
        format(Format, Arguments),
        escape(Stream, '[0m', [])
    ;   format(Format, Arguments)
    ).

is_coloured(Stream) :-
    stream_property(Stream, tty(true)),
    \+ ( '$dialect'(swi), current_prolog_flag(color_term, false) ).

% An escape sequence takes no column.
escape(Stream, Format, Arguments) :-
    line_position(Stream, Column),
    put_code(Stream, 27),
    format(Stream, Format, Arguments),
    ( '$dialect'(swi) -> set_stream(Stream, line_position(Column)) ; true ).

%! ansi_hyperlink(+Stream, +Address)
%  Writes Address.
ansi_hyperlink(Stream, Address) :-
    write(Stream, Address).

%! ansi_hyperlink(+Stream, +Address, +Label)
%  Writes Label alone, as for a terminal that shows no links.
ansi_hyperlink(Stream, _, Label) :-
    write(Stream, Label).

known_code(Style, Code) :-
    must_be(nonvar, Style),
    (   style_code(Style, Found)
    ->  Code = Found
    ;   compound(Style),
        functor(Style, Name, _),
        memberchk(Name, [fg, bg, hfg, hbg, fg8, bg8, font]),
        domain_error(sgr_code, Style)
    ).

style_code(reset, 0).
style_code(bold, 1).
style_code(faint, 2).
style_code(italic, 3).
style_code(underline, 4).
style_code(blink(slow), 5).
style_code(blink(rapid), 6).
style_code(conceal, 8).
style_code(negative, 7).
style_code(crossed_out, 9).
style_code(fg(Colour), Code) :-
    colour_code(Colour, 30, Code).
style_code(bg(Colour), Code) :-
    colour_code(Colour, 40, Code).
style_code(hfg(Colour), Code) :-
    colour_code(Colour, 90, Code).
style_code(hbg(Colour), Code) :-
    colour_code(Colour, 100, Code).
style_code(fg8(Colour), Code) :-
    palette_code(Colour, 38, Code).
style_code(bg8(Colour), Code) :-
    palette_code(Colour, 48, Code).
style_code(fg(Red, Green, Blue), Code) :-
    atomic_list_concat([38, 2, Red, Green, Blue], ;, Code).
style_code(bg(Red, Green, Blue), Code) :-
    atomic_list_concat([48, 2, Red, Green, Blue], ;, Code).

colour_code(Colour, Base, Code) :-
    (   nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white, -, default], Colour)
    ->  Code is Base + Offset
    ;   atom(Colour),
        atom_concat(#, Digits, Colour),
        atom_length(Digits, 6),
        atom_concat('0x', Digits, Numeral),
        atom_number(Numeral, Bits),
        format(atom(Code), '~d;2;~d;~d;~d', [Base mod 60 + 8, Bits >> 16, Bits >> 8 /\ 255, Bits /\ 255])
    ).

palette_code(Colour, Base, Code) :-
    (   integer(Colour)
    ->  Number = Colour
    ;   Colour = h(Plain)
    ->  colour_code(Plain, 8, Number)
    ;   colour_code(Colour, 0, Number)
    ),
    atomic_list_concat([Base, 5, Number], ;, Code).
