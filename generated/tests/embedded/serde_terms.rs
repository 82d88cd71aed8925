//! Structs and enums as terms.

use std::collections::BTreeMap;
use std::fmt::Debug;

use ferrolog_runtime::Term;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::term;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Metres(f64);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Circle(Metres),
    RightTriangle(u8, u8),
    Group { parts: Vec<Shape> },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct FloorPlan {
    #[serde(alias = "name")]
    title: String,
    scale: Option<(u8, u128)>,
    rooms: BTreeMap<char, bool>,
}

fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(Term::from_serde(&value), Ok(term(text)));
    assert_eq!(term(text).to_serde(), Ok(value));
}

#[test]
fn values_take_the_documented_forms() {
    let parts = vec![
        Shape::Dot,
        Shape::Circle(Metres(1.5)),
        Shape::RightTriangle(3, 4),
    ];
    assert_form(
        Shape::Group { parts },
        "group([dot, circle(1.5), right_triangle(3, 4)])",
    );
    let plan = FloorPlan {
        title: "Ground Floor".into(),
        scale: Some((1, 50)),
        rooms: [('a', true)].into(),
    };
    assert_form(plan, "floor_plan('Ground Floor', some([1, 50]), [a-true])");
    assert_form((None::<u8>, ()), "[none, []]");
}

#[test]
fn other_forms_are_refused() {
    let refusal = |text| term(text).to_serde::<Shape>().unwrap_err().to_string();
    assert_eq!(refusal("square(1)"), "expected shape, found square(1)");
    assert_eq!(refusal("dot(1)"), "expected dot/0, found dot(1)");
    assert_eq!(
        refusal("right_triangle(1)"),
        "expected right_triangle/2, found right_triangle(1)"
    );
    assert_eq!(refusal("group([circle(x)])"), "expected float, found x");
    assert_eq!(refusal("_"), "expected shape, found an unbound variable");
}

#[test]
fn deep_nesting_is_an_error() {
    let wrap = |inner, _| Term::compound("group", [Term::list([inner])]);
    let deep = (0..10_000).fold(term("dot"), wrap);
    let error = deep.to_serde::<Shape>().unwrap_err();
    assert_eq!(error.to_string(), "the value is nested more than 128 deep");
}

#[test]
fn adjacently_tagged_enums_survive() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "value")]
    enum Offer {
        Nothing,
        Percent(u8),
        Bundle(u8, u8),
        FreeItem { name: String, least: Option<u8> },
    }
    assert_form(Offer::Nothing, "offer(nothing)");
    assert_form(Offer::Percent(5), "offer(percent, 5)");
    assert_form(Offer::Bundle(3, 2), "offer(bundle, [3, 2])");
    let (name, least) = ("tea".into(), Some(2));
    assert_form(
        Offer::FreeItem { name, least },
        "offer(free_item, free_item(tea, some(2)))",
    );
}

#[test]
fn flattened_options_survive() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Details {
        size: Option<u8>,
        note: Option<String>,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Order {
        id: u8,
        #[serde(flatten)]
        details: Option<Details>,
    }
    let order = |size, note: Option<&str>| {
        let note = note.map(str::to_owned);
        Order {
            id: 1,
            details: Some(Details { size, note }),
        }
    };
    assert_form(order(Some(2), None), "[id-1, size-some(2), note-none]");
    let wordy = || order(None, Some("none"));
    assert_eq!(Term::from_serde(&wordy()).unwrap().to_serde(), Ok(wordy()));
}
