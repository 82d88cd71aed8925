//! Comparisons that need no reference.

use std::fs;
use std::time::Duration;

use ferrolog_syntax::{Dialect, Syntax};

use super::record::Record;
use super::{Comparison, Reference, spelling};

/// Recorded from GNU Prolog when version 1 was new. It must never be recorded again.
const VERSION_1: &str = include_str!("testdata/version_1.answers");

fn sample() -> Comparison {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/compare/testdata");
    Comparison::new().file(format!("{folder}/sample.pl"))
}

/// The error of a comparison with a recorded text, or nothing if they agree.
fn fault(comparison: Comparison, recorded: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, recorded).unwrap();
    let outcome = comparison.expected(file.path()).check_interpreted();
    outcome.err().map(|it| it.to_string()).unwrap_or_default()
}

#[test]
fn a_version_1_file_opens_agrees_and_is_written_the_same() {
    assert_eq!(fault(sample(), VERSION_1), "");
    assert_eq!(fault(sample(), &VERSION_1.replace('\n', "\r\n")), "");
    assert_eq!(Record::parse(VERSION_1).unwrap().text(), VERSION_1);
}

#[test]
fn answers_order_output_errors_and_halting_all_count() {
    let (red, blue) = ("answer X = red\n", "answer X = 'Sky blue'\n");
    let (in_order, swapped) = (format!("{red}{blue}"), format!("{blue}{red}"));
    for (old, new, shown) in [
        ("X = red", "X = rose", "-answer X = rose\n+answer X = red\n"),
        (&in_order, &swapped, "different: colour(X)"),
        (blue, "", "+answer X = 'Sky blue'"),
        ("\"bye\"", "\"bye\\n\"", "+output \"bye\""),
        (
            "zero_divisor",
            "undefined",
            "+error error(evaluation_error(",
        ),
        ("halt 3", "halt 4", "+halt 3"),
    ] {
        let fault = fault(sample(), &VERSION_1.replace(old, new));
        assert!(fault.contains(shown), "{old}: {fault}");
    }
}

#[test]
fn a_damaged_file_is_refused() {
    for (text, message) in [
        (String::new(), ":1: this is not a file of recorded answers"),
        (VERSION_1.replace("version 1", "version 2"), "not version 2"),
        (VERSION_1.replace("\nend\n", ""), "the file is cut short"),
        (VERSION_1.replace("limit 3", "limb"), ":2: `limb` does not"),
        (format!("{VERSION_1}halt 0\n"), "`halt 0` does not belong"),
        ("ferrolog answers version 1\nend\n".into(), "no query"),
    ] {
        let fault = fault(sample(), &text);
        assert!(fault.contains(message), "{message}: {fault}");
    }
}

#[test]
fn what_was_not_recorded_is_no_agreement() {
    for (comparison, message) in [
        (sample().query("colour(Y)"), "no answers to `colour(Y)`"),
        (sample().against(Reference::Swipl), "no answers of swipl"),
        (sample().limit(4), "another limit"),
    ] {
        let fault = fault(comparison, VERSION_1);
        assert!(fault.contains(message), "{message}: {fault}");
    }
}

#[test]
fn a_loop_on_our_side_is_a_difference() {
    let recorded = "ferrolog answers version 1\nquery spin\nreference gprolog\nend\n";
    let fault = fault(sample().time_limit(Duration::from_millis(300)), recorded);
    assert!(fault.contains("+++ ferrolog: timed out"), "{fault}");
}

#[test]
fn terms_have_one_spelling() {
    let gnu = |text| spelling::answer(text, &Syntax::new(Dialect::Gnu));
    let swi = |text| spelling::answer(text, &Syntax::new(Dialect::Swi));
    let expected = "X = f(_A,[0.1|_B],_A,'é',(a - 1) - -1)";
    let written = r"'.'(=('X',f(_7,'.'(0.10000000000000001,_3),_7,'\xc3\\xa9\',-(-(a,1),-1))),[])";
    assert_eq!(gnu(written), expected);
    assert_eq!(swi("[=('X',f(_1,[0.1|_2],_1,é,-(-(a,1),-1)))]"), expected);
    assert_ne!(gnu("['X'=f(_1,_2)]"), gnu("['X'=f(_1,_1)]"));
    assert_ne!(gnu("['X'=1]"), gnu("['X'=1.0]"));
    assert_ne!(swi("['X'=\"a\"]"), swi("['X'=a]"));
    assert_ne!(gnu("['X'=error(a,b)]"), gnu("['X'=error(a,c)]"));
    let caught = gnu("['E'=error(type_error(atom,1),foo/2)]");
    assert_eq!(caught, "E = error(type_error(atom,1),_)");
}

#[test]
fn output_loses_only_variable_names_and_float_spelling() {
    let line = b"_G12 _7 _G12 a_7 0.10000000000000001 1.0e+22 1.50 3.\xff\n";
    let expected = r#""_A _B _A a_7 0.1 1.0e22 1.50 3.\bff\\n""#;
    assert_eq!(spelling::output(line), expected);
}
