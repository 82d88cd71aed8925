//! What texts read as, in each dialect.

use ferrolog_syntax::Dialect::{self, Gnu, Iso, Swi};
use ferrolog_syntax::{
    ErrorKind, MAX_DEPTH, Node, NodeId, Numeral, OperatorError, Quotes, Reader, Specifier, Syntax,
    Tree, parse_number, parse_term, quote_atom,
};

/// A small tree in functional notation.
fn show(tree: &Tree) -> String {
    let mut texts: Vec<String> = Vec::new();
    for (_, node) in tree.nodes() {
        let joined = |ids: &[NodeId]| {
            ids.iter()
                .map(|id| &*texts[id.index()])
                .collect::<Vec<_>>()
                .join(",")
        };
        texts.push(match node {
            Node::Variable(variable) => format!("_{}", variable.index()),
            Node::Integer(value) => value.to_string(),
            Node::BigInteger(value) => format!("big {value}"),
            Node::Ratio(value) => value.to_string(),
            Node::Float(value) => format!("{value:?}"),
            Node::Atom(name) => quote_atom(name, Swi).into(),
            Node::Nil => "[]".into(),
            Node::String(text) => format!("{text:?}"),
            Node::Compound(name, arguments) => format!("{name}({})", joined(arguments)),
            Node::List(elements, tail) => format!("[{}|{}]", joined(elements), texts[tail.index()]),
        });
    }
    texts.pop().unwrap()
}

fn read(text: &str, syntax: &Syntax) -> String {
    parse_term(text, syntax).map_or("error".into(), |tree| show(&tree))
}

#[test]
fn standard_syntax_reads_the_same_everywhere() {
    for (text, expected) in [
        ("a :- b, c ; d -> e", ":-(a,;(,(b,c),->(d,e)))"),
        ("1 - 2 - 3 * 4 ^ 5 ^ 6", "-(-(1,2),*(3,^(4,^(5,6))))"),
        ("f(X, _, Y, _, X)", "f(_0,_1,_2,_3,_0)"),
        ("a - -1 + -(1) - - a", "-(+(-(a,-1),-(1)),-(a))"),
        ("\\+ (a, b)", "\\+(,(a,b))"),
        ("[-, +|*]", "[-,+|*]"),
        ("{a, b} = {}(c)", "=({}(,(a,b)),{}(c))"),
        ("[ /* c */ ] % d", "[]"),
        (
            "f(0'a, 0''', 0'\\n, 0' , 0xff, 0o7, 0b11, 1.5e3)",
            "f(97,39,10,32,255,7,3,1500.0)",
        ),
        (
            "f(-9223372036854775808, 9223372036854775808)",
            "f(-9223372036854775808,big 9223372036854775808)",
        ),
        ("'it''s \\x41\\\\101\\ a\\\nb'", "'it\\'s AA ab'"),
        ("été(Été, 日本, →)", "été(_0,日本,→)"),
        ("a = b = c", "error"),
        ("f(a", "error"),
        ("[a|b,c]", "error"),
        ("1.0e999", "error"),
        ("'\\xD800\\'", "error"),
        ("a. b", "error"),
    ] {
        for dialect in [Gnu, Swi, Iso] {
            assert_eq!(
                read(text, &Syntax::new(dialect)),
                expected,
                "{text} in {dialect:?}"
            );
        }
    }
}

#[test]
fn dialects_differ() {
    for (text, expected) in [
        ("\"ab\"", ["[97,98|[]]", "\"ab\"", "[97,98|[]]"]),
        ("`a`", ["a", "[97|[]]", "a"]),
        ("'[]'", ["[]", "'[]'", "[]"]),
        ("'.'(a, b)", ["[a|b]", ".(a,b)", "[a|b]"]),
        ("'[|]'(a, b)", ["[|](a,b)", "[a|b]", "[|](a,b)"]),
        ("- 1", ["-1", "-(1)", "-1"]),
        (
            "f(1_000, 16'fF, 1e3)",
            ["f(1000,255,1000.0)", "f(1000,255,1000.0)", "error"],
        ),
        ("\"\\e\\u00e9\"", ["[27,233|[]]", "\"\\u{1b}é\"", "error"]),
        ("'a\nb'", ["error", "'a\\nb'", "error"]),
        ("a,\u{a0}b", ["error", ",(a,b)", "error"]),
        (
            ":- dynamic a/1",
            [":-(dynamic(/(a,1)))", ":-(dynamic(/(a,1)))", "error"],
        ),
        ("table-3", ["-(table,3)", "table(-3)", "-(table,3)"]),
        ("a = table", ["=(a,table)"; 3]),
        (
            "a => b *-> c",
            ["=>(a,*->(b,c))", "=>(a,*->(b,c))", "error"],
        ),
        ("a #= b", ["#=(a,b)", "error", "error"]),
        ("f(a :- b, c)", ["f(:-(a,b),c)", "f(:-(a,b),c)", "error"]),
        ("a = +", ["=(a,+)", "=(a,+)", "error"]),
        ("- = -", ["error", "=(-,-)", "error"]),
    ] {
        assert_eq!(
            [Gnu, Swi, Iso].map(|dialect| read(text, &Syntax::new(dialect))),
            expected,
            "{text}"
        );
    }
}

#[test]
fn operators_can_be_defined_and_removed() {
    let mut syntax = Syntax::new(Gnu);
    let operators = &mut syntax.operators;
    assert_eq!(
        operators.define(200, Specifier::Xfy, ","),
        Err(OperatorError::Modify)
    );
    assert_eq!(
        operators.define(1000, Specifier::Xfy, "|"),
        Err(OperatorError::Create)
    );
    assert_eq!(
        operators.define(200, Specifier::Xf, "+"),
        Err(OperatorError::Create)
    );
    assert_eq!(
        operators.define(1201, Specifier::Xf, "a"),
        Err(OperatorError::Priority)
    );
    operators.define(9, Specifier::Yf, "e3").unwrap();
    operators.define(9, Specifier::Fy, "very").unwrap();
    operators.define(0, Specifier::Xfx, "mod").unwrap();
    assert!(!operators.iter().any(|(name, _)| name == "mod"));
    assert_eq!(read("very 1e3 e3", &syntax), "very(e3(e3(1)))");
    assert_eq!(read("1 mod 2", &syntax), "error");
    syntax.operators.define(0, Specifier::Fy, "-").unwrap();
    assert_eq!(read("+ -2", &syntax), "+(-2)");
}

#[test]
fn conversion_spares_quoted_characters() {
    let mut syntax = Syntax::new(Iso);
    syntax.double_quotes = Quotes::Chars;
    syntax
        .conversions
        .extend([('é', 'e'), ('«', '('), ('&', ',')]);
    syntax.char_conversion = true;
    assert_eq!(read("été«'é'& 0'é&\n\"&\")", &syntax), "ete(é,233,[&|[]])");
}

#[test]
fn nodes_and_variables_know_their_places() {
    let text = "% one\nf(Long, (a + b) * c, _Twice, _Twice). % two";
    let tree = Reader::new(text)
        .next_term(&Syntax::new(Gnu))
        .unwrap()
        .unwrap();
    let spellings: Vec<&str> = tree
        .nodes()
        .map(|(id, _)| &text[tree.span(id).range()])
        .collect();
    assert_eq!(
        spellings[..6],
        ["Long", "a", "b", "a + b", "c", "(a + b) * c"]
    );
    assert_eq!(
        &text[tree.clause_span().range()],
        "f(Long, (a + b) * c, _Twice, _Twice)."
    );
    let counts: Vec<_> = tree
        .variables()
        .iter()
        .map(|variable| (&*variable.name, variable.occurrences))
        .collect();
    assert_eq!(counts, [("Long", 1), ("_Twice", 2)]);
}

#[test]
fn reading_goes_on_after_an_error() {
    let mut reader = Reader::new("a(. b. write('c). d. ‘e’. f g. '\\z. '. h.\n");
    let syntax = Syntax::new(Gnu);
    let results = std::iter::from_fn(|| reader.next_term(&syntax));
    let shown: Vec<String> = results
        .map(|result| result.map_or("error".into(), |tree| show(&tree)))
        .collect();
    assert_eq!(shown[..2], ["error", "b"]);
    assert_eq!(shown.last().unwrap(), "h");
    let mut reader = Reader::new("write('c).\nd.\n");
    assert!(reader.next_term(&syntax).unwrap().is_err());
    assert_eq!(show(&reader.next_term(&syntax).unwrap().unwrap()), "d");
}

#[test]
fn numbers_read_alone() {
    let number = |text: &str, dialect: Dialect| parse_number(text, dialect).ok();
    assert_eq!(number(" /**/ -0x1f", Iso), Some(Numeral::Integer(-31)));
    assert_eq!(number("+1.5", Swi), Some(Numeral::Float(1.5)));
    for text in ["", "1 ", "1.", "a", "- - 1", "+1"] {
        assert_eq!(number(text, Iso), None, "{text}");
    }
    let digits = "1234567890".repeat(500);
    assert_eq!(
        number(&digits, Gnu),
        Some(Numeral::BigInteger(digits.parse().unwrap()))
    );
}

#[test]
fn depth_needs_no_native_stack() {
    let read_deep = || {
        let text = format!("{}a{}", "f([- {".repeat(5_000), "}])".repeat(5_000));
        parse_term(&text, &Syntax::new(Iso)).unwrap().nodes().len()
    };
    let thread = std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(read_deep)
        .unwrap();
    assert_eq!(thread.join().unwrap(), 5 * 5_000 + 1);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let error = parse_term(&"(".repeat(MAX_DEPTH + 1), &Syntax::new(Iso)).unwrap_err();
    assert_eq!(
        (error.kind, error.span.start),
        (ErrorKind::TooLarge, MAX_DEPTH)
    );
}
