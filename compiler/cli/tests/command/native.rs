//! What compiled code says of itself: where an error was raised, and where the time goes.

use std::fs;

use serde_json::Value;

use crate::support::{command, ferrolog, outcome};

#[test]
fn an_error_names_the_predicate_and_its_place() {
    for (goal, predicate, place) in [
        ("total([tea-2, cake-three], _)", "line_cost", "bill.pl:8"),
        ("width(f(x), _)", "width", "bill.pl:10"),
        ("refuse(ann)", "refuse", "bill.pl:12"),
        ("above(a, _)", "above/2", "bill.pl:14"),
    ] {
        let ran = outcome(&mut ferrolog(&[
            "run",
            "bill.pl",
            "--memory-limit",
            "16M",
            "-g",
            goal,
        ]));
        assert_eq!(ran.status, Some(2));
        assert!(
            ran.errors.contains(predicate) && ran.errors.contains(place),
            "{}",
            ran.errors
        );
    }
}

#[test]
fn a_profile_has_the_hot_predicate_on_its_caller() {
    let picture = tempfile::NamedTempFile::new().unwrap();
    let mut profile = ferrolog(&[
        "profile",
        "bill.pl",
        "-g",
        "work",
        "--format",
        "json",
        "--flamegraph",
    ]);
    let ran = outcome(profile.arg(picture.path()));
    assert!(ran.errors.contains("done"), "{}", ran.errors);
    let rows: Vec<Value> = ran
        .output
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    assert_eq!(
        (&rows[0]["predicate"], &rows[0]["line"]),
        (&"spin/3".into(), &18.into())
    );
    assert!(
        rows.iter().any(|it| it["predicate"] == "work/0"),
        "{}",
        ran.output
    );
    assert!(
        fs::read_to_string(picture.path())
            .unwrap()
            .contains("spin/3")
    );
}

#[test]
fn a_trained_executable_runs_what_training_never_saw() {
    let folder = tempfile::tempdir().unwrap();
    let goal = "total([tea-2], T), format('~w ~p~n', [T, [x]]), catch(width(_, _), error(E, _), print(E)), nl";
    // A build from the cache is not trained again, so this one has to be new.
    let training = format!("spin(9000, 1, _), new = {:?}", folder.path());
    let mut build = ferrolog(&[
        "build", "bill.pl", "--main", goal, "--train", &training, "-o",
    ]);
    let built = outcome(build.arg(folder.path().join("bill")));
    assert!(
        built.errors.contains("failed; the build goes on"),
        "{}",
        built.errors
    );
    let ran = outcome(&mut command(folder.path().join("bill"), &[]));
    assert_eq!(ran.shown(), "7 [x]\ninstantiation_error\n");
}
