% Coloured and emphasised text on a terminal.

:- module(ansi_term, [ansi_format/3]).

%! ansi_format(+Styles, +Format, +Arguments)
%  Like format/2, in styles such as `bold`, fg(red) and bg(white) if the output is a terminal.
ansi_format(Styles, Format, Arguments) :-
    current_output(Stream),
    (   catch(stream_property(Stream, tty(true)), error(domain_error(_, _), _), fail)
    ->  flatten([Styles], List),
        convlist(style_code, List, Codes),
        atomic_list_concat(Codes, ;, Sequence),
        format('\33\[~wm', [Sequence]),
        format(Format, Arguments),
        write('\33\[0m')
    ;   format(Format, Arguments)
    ).

style_code(reset, 0).
style_code(bold, 1).
style_code(faint, 2).
style_code(italic, 3).
style_code(underline, 4).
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

colour_code(Colour, Base, Code) :-
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Base + Offset.
