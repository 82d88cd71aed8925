//! `ferrolog check --format json`, and `ferrolog test`.

use crate::support::{ferrolog, transcript};

#[test]
fn messages_as_json() {
    insta::assert_snapshot!(transcript(
        ferrolog,
        &[
            &["check", "tested/sloppy.pl", "--format", "json"],
            &["check", "tested/absent.pl", "--format", "json"],
        ]
    ));
}

#[test]
fn explanations_as_json() {
    let line = ["check", "tested/stack.pl", "--explain", "--format", "json"];
    let printed = transcript(ferrolog, &[&line]);
    let start = r#"{"severity":"note","file":"tested/stack.pl","line":5,"column":1,"message":"#;
    let is_of_pop = |line: &str| line.starts_with(start) && line.contains("pop/3");
    assert!(printed.lines().any(is_of_pop), "{printed}");
}

#[test]
fn unit_tests() {
    insta::assert_snapshot!(transcript(
        ferrolog,
        &[
            &["test", "tested/stack.pl"],
            &["test", "tested/stack.plt"],
            &["test", "tested/failing.pl"],
            &["test", "tested/halting.pl"],
            &["test", "tested/halts_in_a_test.pl"],
            &["test", "sample.pl"],
        ]
    ));
}
