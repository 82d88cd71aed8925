% What the XML reader refuses, where SWI-Prolog repairs the document or reads HTML.
:- expects_dialect(swi).

fault(Text, Options) :-
    open_string(Text, Stream),
    catch(load_structure(Stream, _, Options), error(Formal, Place), true),
    ( Formal = syntax_error(Message) -> writeq(Message-Place) ; writeq(Formal) ),
    nl.

main :-
    forall(member(Text, [ '<a>\n <b></a>', '<a/> b', '<a b=c/>', '<a>&#0;</a>', '<a b="&c;"/>',
                          '<!DOCTYPE a [<!ENTITY e "&f;"><!ENTITY f "x&e;">]><a>&e;</a>',
                          '<!DOCTYPE a [<!ATTLIST a b CDATA "c">]><a/>'
                        ]),
           fault(Text, [dialect(xml)])),
    fault('<q:a/>', [dialect(xmlns)]),
    fault('<p>', [dialect(html)]),
    fault('<p>', []),
    fault('<a/>', [dialect(xml), number(integer)]).
