//! The handouts' examples, through typed functions.

use std::collections::BTreeMap;

use ferrolog_generated::{bourree, courses, family, hexagon, mapcolor, translate};

use crate::{all, shown, term};

#[test]
fn family_rules_work_on_facts_consulted_at_run_time() {
    let engine = &mut family::engine().unwrap();
    assert!(all(family::sister(engine, "betty")).is_empty());
    engine.consult("../prolog_src/data/family.pl").unwrap();
    assert_eq!(
        shown(engine, "sister(X, Y)"),
        ["X = betty, Y = bob", "X = betty, Y = ricky"]
    );
    assert_eq!(all(family::father(engine, "vince")), ["erma"]);
    assert_eq!(family::is_sister(engine, "betty", "bob"), Ok(true));
    assert_eq!(family::is_sister(engine, "bob", "betty"), Ok(false));
    let nieces = [("betty", "vince"), ("erma", "castro")];
    assert_eq!(
        all(family::niece(engine)),
        nieces.map(|(a, b)| (a.into(), b.into()))
    );
    assert_eq!(
        all(family::cousin(engine, "erma")),
        ["betty", "bob", "ricky"]
    );
    assert_eq!(
        all(family::grandparent(engine, "dana")),
        ["betty", "bob", "erma", "ricky"]
    );
}

#[test]
fn each_course_query_has_one_sorted_list() {
    let engine = &mut courses::engine().unwrap();
    assert_eq!(
        all(courses::fc_course(engine)).concat().join(" "),
        "ecs10 ecs120 ecs122a ecs140a ecs20 ecs30 ecs40 ecs50 ecs60"
    );
    assert_eq!(
        all(courses::imprereq(engine, "ecs20")),
        [["ecs120", "ecs122a", "ecs60"]]
    );
    assert_eq!(
        all(courses::students(engine, "ecs60")),
        [["dmitri", "john"]]
    );
    assert_eq!(all(courses::students_prereq(engine)), [["bao", "john"]]);
    assert_eq!(
        all(courses::allprereq(engine, "ecs122a")),
        [["ecs20", "ecs30", "ecs40", "ecs60", "mat21a"]]
    );
    assert_eq!(
        all(courses::student_teach(engine, "ecs60")),
        [["jim", "keiko", "lars"]]
    );
}

#[test]
fn bourree_finds_every_winning_play() {
    let engine = &mut bourree::engine().unwrap();
    let leader = term("[[5,c],[8,c],[1,d],[4,h],[12,s]]");
    let counter = term("[[6,c],[11,c],[12,d],[1,s],[2,s]]");
    let (leader, counter) = (leader.as_list().unwrap(), counter.as_list().unwrap());
    let mut plays = |trump| all(bourree::bourree(engine, &term(trump), leader, counter));
    assert!(plays("[3,h]").contains(&term(
        "[[t,[5,c],[6,c]],[f,[8,c],[11,c]],[f,[12,s],[2,s]],[t,[1,d],[12,d]],[t,[4,h],[1,s]],[3,2]]"
    )));
    let trumps = ["[3,h]", "[2,h]", "[3,s]", "[3,c]", "[3,d]"];
    assert_eq!(
        trumps.map(|trump| plays(trump).len()),
        [137, 577, 109, 205, 160]
    );
}

#[test]
fn the_hexagon_has_twelve_answers() {
    let mut answers = all(hexagon::hexagon(&mut hexagon::engine().unwrap()));
    assert_eq!(answers.len(), 12);
    answers.sort();
    answers.dedup();
    assert_eq!(answers.len(), 12);
    assert_eq!(
        answers[0],
        [
            3, 17, 18, 19, 7, 1, 11, 16, 2, 5, 6, 9, 12, 4, 8, 14, 10, 13, 15
        ]
    );
}

#[test]
fn neighbours_get_different_colours() {
    let engine = &mut mapcolor::engine().unwrap();
    let pairs = mapcolor::mapcolor(engine).first().unwrap().unwrap();
    let colours: BTreeMap<_, _> = pairs.iter().map(|pair| (&pair[0], &*pair[1])).collect();
    assert!(colours.len() >= 30);
    assert!(
        colours
            .values()
            .all(|it| ["red", "white", "blue", "gold"].contains(it))
    );
    let borders = all(mapcolor::is_adjacent(engine));
    assert!(borders.len() >= 30);
    for (one, other) in &borders {
        assert_ne!(colours[one], colours[other], "{one} and {other}");
    }
}

#[test]
fn translation_works_both_ways() {
    let engine = &mut translate::engine().unwrap();
    let french = all(translate::list_e2f(engine, &["one", "seven", "six", "two"]));
    assert_eq!(french, [["un", "sept", "six", "deux"]]);
    let english = all(translate::list_f2e(engine, &french[0]));
    assert_eq!(english, [["one", "seven", "six", "two"]]);
    assert!(all(translate::list_e2f(engine, &["eleven"])).is_empty());
}
