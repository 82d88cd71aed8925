//! Making, unifying, comparing and storing terms.

use ferrolog_syntax::Dialect;
use ferrolog_syntax::IBig;

use super::{SAVES_ONE, machine, machine_for, show, term};
use crate::{Functor, Term, View};

const EVERY_KIND: &str = "f(X, [1, -2.5 | Y], 123456789012345678901234567890, g(X), a)";
const EVERY_KIND_SHOWN: &str = "f(_0,.(1,.(-2.5,_1)),123456789012345678901234567890,g(_0),a)";

#[test]
fn integers_are_boxed_only_past_61_bits() {
    let heap = &mut machine().heap;
    for value in [0, -1, Term::MAX_INT, Term::MIN_INT] {
        assert_eq!(heap.new_big_integer(&value.into()).as_int(), Some(value));
    }
    for value in [Term::MAX_INT + 1, Term::MIN_INT - 1, i64::MIN, i64::MAX] {
        let boxed = heap.new_integer(value);
        assert_eq!(heap.view(boxed), View::BigInt);
        assert_eq!(heap.big_integer(boxed), Some(value.into()));
    }
}

#[test]
fn strings_of_every_length_read_back() {
    let heap = &mut machine().heap;
    for length in 0..20 {
        let text = "é".repeat(length / 2) + &"a".repeat(length % 2);
        let string = heap.new_string(&text);
        assert_eq!(heap.string(string), Some(&*text));
    }
}

#[test]
fn the_list_functor_makes_list_cells_in_each_dialect() {
    for (dialect, name) in [(Dialect::Gnu, "."), (Dialect::Swi, "[|]")] {
        let mut machine = machine_for(dialect);
        let functor = Functor::new(machine.atoms.intern(name), 2);
        let cell = machine.heap.new_skeleton(functor);
        assert!(cell.is_list_cell());
        assert_eq!(machine.heap.functor(cell), Some(functor));
    }
}

#[test]
fn raw_data_never_passes_for_an_attribute_marker() {
    let mut machine = machine();
    let attributed = machine.heap.new_var();
    machine.set_attributes(attributed, Term::NIL);
    machine.heap.new_big_integer(&IBig::from(u64::MAX));
    let after_integer = machine.heap.new_var();
    machine.heap.new_float(f64::from_bits(u64::MAX));
    let after_float = machine.heap.new_var();
    assert!(machine.heap.attributes(attributed).is_some());
    assert_eq!(machine.heap.attributes(after_integer), None);
    assert_eq!(machine.heap.attributes(after_float), None);
}

#[test]
fn unification() {
    let cases = [
        ("f(X, b) = f(a, Y)", Some("f(a,b)")),
        ("f(X, X) = f(Y, g(Z))", Some("f(g(_0),g(_0))")),
        (
            "[1.5, 99999999999999999999] = [1.5, 99999999999999999999]",
            Some(".(1.5,.(99999999999999999999,[]))"),
        ),
        ("f(X, X) = f(a, b)", None),
        ("f(a) = f(a, a)", None),
        ("1 = 1.0", None),
        ("0.0 = -0.0", None),
        ("99999999999999999999 = -99999999999999999999", None),
    ];
    for (text, expected) in cases {
        let mut machine = machine();
        let equation = term(&mut machine, text);
        let [left, right] = machine.heap.as_compound(equation, atom!("=")).unwrap();
        let unified = machine
            .heap
            .unify(left, right)
            .then(|| show(&machine, left));
        assert_eq!(unified.as_deref(), expected, "{text}");
    }
}

#[test]
fn the_occurs_check_sees_through_earlier_bindings() {
    for (text, unifies) in [
        ("f(X, Y) = f(g(Y), g(X))", false),
        ("f(X, Y) = f(g(Y), g(Z))", true),
    ] {
        let mut machine = machine();
        let equation = term(&mut machine, text);
        let [left, right] = machine.heap.as_compound(equation, atom!("=")).unwrap();
        assert_eq!(
            machine.heap.unify_with_occurs_check(left, right),
            unifies,
            "{text}"
        );
    }
}

#[test]
fn the_standard_order() {
    let ascending = [
        (
            Dialect::Gnu,
            "[_, _, -1.0, 1.0e30, -99999999999999999999, 0, 99999999999999999999, '', a, ab, z(z), [a], a(a, b), a(b, a)]",
        ),
        (
            Dialect::Swi,
            "[_, -99999999999999999999, -1.0, -1, 0.5, 1.0, 1, 1.5, 99999999999999999999, 1.0e30, \"a\", \"b\", a, a(a)]",
        ),
    ];
    for (dialect, text) in ascending {
        let mut machine = machine_for(dialect);
        let list = term(&mut machine, text);
        let terms = Vec::from_iter(
            std::iter::successors(machine.heap.as_cons(list), |&(_, rest)| {
                machine.heap.as_cons(rest)
            })
            .map(|(element, _)| element),
        );
        for (i, &left) in terms.iter().enumerate() {
            for (j, &right) in terms.iter().enumerate() {
                assert_eq!(
                    machine.compare(left, right),
                    i.cmp(&j),
                    "{dialect:?} {i} {j}"
                );
                assert_eq!(machine.heap.identical(left, right), i == j);
            }
        }
    }
}

#[test]
fn backtracking_undoes_bindings_and_assignments() {
    let mut machine = machine();
    let subject = term(&mut machine, "f(X, old)");
    let size = machine.heap.bytes();
    machine.push_choice(&SAVES_ONE, &[subject]);
    let pattern = term(&mut machine, "f(g(1), _)");
    assert!(machine.heap.unify(subject, pattern));
    machine.heap.set_arg(subject, 1, Term::int(2));
    machine.heap.set_arg(subject, 1, Term::int(3));
    assert_eq!(show(&machine, subject), "f(g(1),3)");
    machine.restore(machine.barrier());
    assert_eq!(show(&machine, subject), "f(_0,old)");
    assert_eq!(machine.heap.bytes(), size);
}

#[test]
fn an_assignment_for_good_outlives_backtracking() {
    let mut machine = machine();
    let holder = term(&mut machine, "h(none)");
    machine.push_choice(&SAVES_ONE, &[holder]);
    let value = term(&mut machine, EVERY_KIND);
    machine.heap.set_arg_for_good(holder, 0, value);
    machine.restore(machine.barrier());
    machine.heap.new_list(&[Term::NIL; 100]);
    assert_eq!(
        show(&machine, machine.heap.arg(holder, 0)),
        EVERY_KIND_SHOWN
    );
}

#[test]
fn a_stored_term_loads_with_fresh_variables() {
    let mut machine = machine();
    let original = term(&mut machine, EVERY_KIND);
    let stored = machine.store(original).unwrap();
    let copy = machine.load(&stored).unwrap();
    assert_eq!(show(&machine, original), EVERY_KIND_SHOWN);
    assert_eq!(show(&machine, copy), EVERY_KIND_SHOWN);
    assert!(!machine.heap.identical(copy, original));
    assert_eq!(machine.store(copy).unwrap(), stored);
}

#[test]
fn a_copy_keeps_attributes_only_if_asked() {
    let mut machine = machine();
    let original = term(&mut machine, "f(X, X, Y)");
    let attributes = machine
        .heap
        .new_compound(atom!("-"), &[machine.heap.arg(original, 2)]);
    machine.set_attributes(machine.heap.arg(original, 0), attributes);
    let with = machine.copy_term(original, true).unwrap();
    let without = machine.copy_term(original, false).unwrap();
    assert_eq!(show(&machine, with), "f(_0{-(_1)},_0{-(_1)},_1)");
    assert_eq!(show(&machine, without), "f(_0,_0,_1)");
    assert!(!machine.must_wake());
}

#[test]
fn bags_nest_and_give_their_memory_back() {
    let mut machine = machine();
    let element = term(&mut machine, "p(X, 1.5)");
    machine.bags.open();
    assert_eq!(machine.add_answer(element), Ok(true));
    machine.bags.open();
    let inner = machine.close_bag(Term::int(0)).unwrap();
    assert_eq!(machine.add_answer(inner), Ok(false));
    assert_eq!(machine.add_answer(element), Ok(true));
    let outer = machine.close_bag(Term::NIL).unwrap();
    assert_eq!(show(&machine, outer), ".(p(_0,1.5),.(0,.(p(_1,1.5),[])))");
    assert_eq!(machine.bags.bytes(), 0);
}

#[test]
fn a_bag_cannot_outgrow_the_memory_limit() {
    let mut machine = machine();
    machine.memory_limit = 100_000;
    let element = machine.heap.new_variable_list(1000);
    machine.bags.open();
    assert!((0..10).any(|_| machine.add_answer(element).is_err()));
    assert_eq!(
        show(&machine, machine.ball),
        "error(resource_error(memory),_0)"
    );
}
