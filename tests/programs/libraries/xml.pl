% Reference: swipl
:- expects_dialect(swi).
:- use_module(library(sgml)).
:- include('run_checks.inc').

xml(Text, Options, Content) :-
    setup_call_cleanup(open_string(Text, Stream), load_xml(stream(Stream), Content, Options), close(Stream)).

spaced(Space, Content) :-
    xml('<?xml version="1.0"?>\n<!-- c -->\n<a>\n  t  u\n <b/> <c>\nx\n</c>\n <![CDATA[ <z> ]]> &amp; <!-- k --> v<?p q?>\n\n</a>\n',
        [space(Space)], Content).

refused(Text) :-
    catch(( xml(Text, [max_errors(0)], _), fail ), error(syntax_error(_), _), true).

from_bytes(Bytes, Content) :-
    tmp_file(xml, File),
    setup_call_cleanup(open(File, write, Out, [type(binary)]), maplist(put_byte(Out), Bytes), close(Out)),
    call_cleanup(load_structure(File, [element(a, [], [Text])], []), delete_file(File)),
    atom_codes(Text, Content).

check(C^spaced(preserve, C)).
check(C^spaced(sgml, C)).
check(C^spaced(default, C)).
check(C^spaced(remove, C)).
check(C^xml('<a x = \'1  2\n3\' y="&lt;&#65;&#x42;">p\r\nq</a >', [], C)).
check(C^xml('<a x="1\r\n2"><![CDATA[p\r\nq]]></a>', [], C)).
check(C^xml('<a x="1">t</a>', [cdata(string), attribute_value(string)], C)).
check(C^xml('<a xml:space="preserve"> <b> x </b></a>', [space(remove)], C)).
check(C^xml('<p:a-1 xmlns:p="urn:p" p:x="1"/>', [], C)).
check(C^xml('<a xmlns="urn:u" xmlns:p="urn:p" p:x="1" y="2" xml:lang="en"><p:b/><c xmlns=""/></a>', [dialect(xmlns)], C)).
check(C^xml('<!DOCTYPE a [<!ENTITY e \'v&#66;\'><!-- > --><!ENTITY f "<b>&e;</b>">]><a x="&e;">&e; &f;</a>', [], C)).
check(C^xml('<a>&e;</a>', [entity(e, given)], C)).
check(C^from_bytes(`<?xml version="1.0" encoding="UTF-8"?><a>\xC3\\xA9\</a>`, C)).
check(C^from_bytes(`<?xml version="1.0" encoding="ISO-8859-1"?><a>\xE9\</a>`, C)).
check(refused('<a><b></a>')).
check(refused('<a>')).
check(refused('<a>&unknown;</a>')).
check(refused('<a><!-- open')).
