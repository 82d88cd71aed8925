//! What the reader says about common slips, and where it points.

use std::fmt::Write;

use ferrolog_syntax::{Dialect, Reader, Syntax};

fn report(dialect: Dialect, texts: &[&str]) -> String {
    let mut report = String::new();
    for text in texts {
        let error = Reader::new(text)
            .next_term(&Syntax::new(dialect))
            .unwrap()
            .unwrap_err();
        let (before, culprit, after) = (
            &text[..error.span.start],
            &text[error.span.range()],
            &text[error.span.end..],
        );
        writeln!(report, "{before}⟦{culprit}⟧{after}\n  error: {error}").unwrap();
        writeln!(
            report,
            "  hint: {}\n",
            error.hint.as_deref().unwrap_or("none")
        )
        .unwrap();
    }
    report
}

#[test]
fn slips_are_explained() {
    let gnu = [
        "a :- parent (X, Y).",
        "pet(newt)\nmain :- true.",
        "a :- b\n    c.",
        "a(H) :- b(H).C(H).",
        "Parent(ann, bob).",
        "a :- write(‘hi’).",
        "a :-\u{a0}b.",
        "a :- write('it's').",
        "a :- write('hi).\n",
        "a :- write(hello world).",
        "a :- X <= 1.",
        "a :- X != 1.",
        "a :- X=-1.",
        "a :- not b.",
        "a :- b, , c.",
        "a :- go().",
        "a([b, c).",
        "a([H | T, U]).",
        "a(b)).",
        "a(b.",
        "a :- b, c :- d.",
        "a('c:\\dir').",
        "a :- X => 1.",
        "// a comment\na.",
        "a /* b.",
        "a",
    ];
    insta::assert_snapshot!(
        report(Dialect::Gnu, &gnu)
            + &report(
                Dialect::Swi,
                &["a(point{x 1}).", "a(point{x: 1, x: 2}).", "a :- X #= 1."]
            )
            + &report(
                Dialect::Iso,
                &[":- dynamic a/1.", "a(X) :- X = + .", "a(b :- c)."]
            )
    );
}
