//! Owned terms and their conversions.

use std::fmt::Debug;

use ferrolog_runtime::{BigInteger, Dialect, Engine, FromTerm, Term};

use crate::{interpreter, on_small_stack, term};

fn through(engine: &mut Engine, value: impl Into<Term>) -> Term {
    let query = engine.query("Out = In").unwrap().bind("In", value).unwrap();
    query.first().unwrap().unwrap().get("Out").unwrap()
}

fn assert_round_trip<T: Into<Term> + FromTerm + Clone + PartialEq + Debug>(value: T) {
    for dialect in [Dialect::Gnu, Dialect::Swi, Dialect::Iso] {
        let returned = through(&mut Engine::new(dialect), value.clone());
        assert_eq!(T::from_term(&returned), Ok(value.clone()));
    }
}

#[test]
fn values_come_back_as_they_went() {
    assert_round_trip(vec![i64::MIN, -(1 << 60) - 1, 0, 1 << 60, i64::MAX]);
    assert_round_trip(vec![u128::MAX, u64::MAX.into()]);
    assert_round_trip("9".repeat(60).parse::<BigInteger>().unwrap());
    assert_round_trip(vec![0.1, f64::MAX, f64::NEG_INFINITY]);
    assert_round_trip(vec![vec!["[]".to_owned(), String::new()], vec![]]);
    assert_round_trip(vec![true, false]);
    assert_round_trip('東');
    assert_round_trip(Term::string("text"));
    assert_round_trip(term("f(X, [a, Y|X], [b|c], {Y}, - 1, -1)"));
}

#[test]
fn wrong_terms_do_not_convert() {
    fn refusal<T: FromTerm + Debug>(text: &str) -> String {
        T::from_term(&term(text)).unwrap_err().to_string()
    }
    assert_eq!(refusal::<u8>("256"), "expected u8, found 256");
    assert_eq!(refusal::<usize>("-1"), "expected usize, found -1");
    assert_eq!(refusal::<i64>("1.0"), "expected integer, found 1.0");
    assert_eq!(
        refusal::<f64>("9007199254740993"),
        "expected float, found 9007199254740993"
    );
    assert_eq!(refusal::<String>("f(x)"), "expected atom, found f(x)");
    assert_eq!(refusal::<Vec<i64>>("[1|_]"), "expected list, found [1|_A]");
    assert_eq!(
        refusal::<Vec<bool>>("[true, no]"),
        "expected boolean, found no"
    );
    assert_eq!(refusal::<char>("ab"), "expected character, found ab");
}

#[test]
fn terms_differ_in_any_part() {
    let texts = [
        "f(a)", "g(a)", "f(b)", "f(a,a)", "[a,b]", "[a|b]", "1", "1.0", "[]", "a-1",
    ];
    for one in texts {
        assert_eq!(term(one).to_string(), one);
        for other in texts {
            assert_eq!(
                Term::list([term(one)]) == Term::list([term(other)]),
                one == other
            );
        }
    }
}

#[test]
fn odd_terms_mean_the_nearest_proper_one() {
    let engine = &mut interpreter();
    let nothing = || Vec::new().into();
    assert_eq!(
        through(engine, Term::Compound("f".into(), nothing())),
        term("f")
    );
    assert_eq!(through(engine, Term::PartialList(nothing())), term("[]"));
    assert_eq!(
        through(engine, Term::compound(".", ["a", "[]"])),
        term("[a]")
    );
    assert_eq!(
        through(engine, Term::Variable(usize::MAX)),
        Term::Variable(0)
    );
}

#[test]
fn deep_terms_need_no_native_stack() {
    const DEPTH: usize = 50_000;
    on_small_stack(|| {
        let wrap = |inner, _| Term::compound("f", [Term::list([inner]), Term::from(0)]);
        let deep = (0..DEPTH).fold(Term::atom("x"), wrap);
        assert!(through(&mut interpreter(), deep.clone()) == deep);
        assert_eq!(format!("{deep:?}").len(), "f([],0)".len() * DEPTH + 1);
    });
}

#[test]
fn terms_sort_and_hash() {
    let sorted = "[_, -1.5, -0.0, 0.0, -99999999999999999999, 1, 99999999999999999999, a, b,
                   [], [1], [1, 2], [2], z(9), a(1, 1), a(1, f(1)), b(0, 0)]";
    let sorted = term(sorted).as_list().unwrap().to_vec();
    let twice = || sorted.iter().rev().chain(&sorted).cloned();
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(twice())),
        sorted
    );
    assert_eq!(
        twice().collect::<std::collections::HashSet<_>>().len(),
        sorted.len()
    );
    assert_eq!(Term::Float(f64::NAN), Term::Float(f64::NAN));
}
