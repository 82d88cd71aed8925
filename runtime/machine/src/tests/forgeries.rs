//! Safe functions panic on a term, mark, slot or barrier that is stale or made up.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{SAVES_ONE, hold, machine, needing, term};
use crate::area::WORD;
use crate::{Barrier, Cell, Continuation, Functor, Machine, Operand, Retry, Tag, Term, driver};

const STALE_TERM: &str = "a term outlived its heap cells";

static NEEDS_NOTHING: Continuation = needing(2, &[]);

/// The message tells the check from a debug assertion, which a release build would lack.
#[track_caller]
fn assert_caught(message: &str, misuse: impl FnOnce(&mut Machine)) {
    let mut machine = machine();
    let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut machine))).expect_err("not caught");
    let text = panic.downcast_ref::<String>().map(String::as_str);
    assert_eq!(text.or(panic.downcast_ref().copied()), Some(message));
}

/// What can be done with two terms, which reads all of at least one.
const WALKS: [fn(&mut Machine, Term, Term); 8] = [
    |machine, left, right| _ = machine.unify(left, right),
    |machine, left, right| _ = machine.heap.unify_quickly(left, right),
    |machine, left, right| _ = machine.heap.unify_with_occurs_check(left, right),
    |machine, left, right| _ = machine.heap.identical(left, right),
    |machine, left, right| _ = machine.compare(left, right),
    |machine, term, _| _ = machine.store(term),
    |machine, term, _| _ = machine.copy_term(term, true),
    |machine, term, _| {
        // The first answer leaves the spare room in which a ground term is copied.
        machine.bags.open();
        let long = machine.heap.new_list(&[Term::NIL; 9]);
        _ = machine.add_answer(long);
        _ = machine.add_answer(term);
    },
];

#[test]
fn a_term_beyond_the_heap_is_caught_at_any_depth() {
    for tag in [Tag::Ref, Tag::List, Tag::Struct, Tag::Float, Tag::Box] {
        for offset in [1 << 10, 1 << 40, usize::MAX - 2 * WORD + 1] {
            let forged = [offset, offset - WORD].map(|offset| Term::pointer(tag, offset));
            for walk in WALKS {
                assert_caught(STALE_TERM, |machine| walk(machine, forged[0], forged[1]));
                assert_caught(STALE_TERM, |machine| {
                    let [left, right] =
                        forged.map(|term| machine.heap.new_list(&[Term::NIL, term]));
                    walk(machine, left, right);
                });
            }
        }
    }
}

#[test]
fn a_structure_with_more_arguments_than_the_heap_has_is_caught() {
    const WIDE: Functor = Functor::new(atom!("-"), u32::MAX);
    let forge = |machine: &mut Machine| {
        let cell = machine.heap.push_words([WIDE.word(); 3].into_iter());
        [cell, cell + WORD].map(|offset| Term::pointer(Tag::Struct, offset))
    };
    for walk in &WALKS[..7] {
        assert_caught(STALE_TERM, |machine| {
            let [left, right] = forge(machine);
            walk(machine, left, right);
        });
    }
    assert_caught(STALE_TERM, |machine| {
        let [term, _] = forge(machine);
        hold(machine, &[term]);
        machine.collect_everything();
    });
}

#[test]
fn a_term_that_backtracking_freed_is_caught() {
    type Use = fn(&mut Machine, Term);
    let uses: [(&str, Use); 7] = [
        ("_", |machine, term| _ = machine.heap.deref(term)),
        ("_", |machine, term| machine.heap.bind(term, Term::NIL)),
        ("f(x)", |machine, term| _ = machine.heap.key(term)),
        ("[x]", |machine, term| _ = machine.heap.arg(term, 0)),
        ("[x]", |machine, term| {
            machine.heap.set_arg(term, 0, Term::NIL)
        }),
        ("[x]", |machine, term| {
            machine.heap.set_arg_for_good(term, 0, Term::NIL)
        }),
        ("[x]", |machine, term| {
            let cells = [Cell::new(Operand::First(0)); 2];
            machine
                .heap
                .match_compound(Cell::LIST, &cells, term, &mut [Term::UNUSED]);
        }),
    ];
    for (text, misuse) in uses {
        assert_caught(STALE_TERM, |machine| {
            let mark = machine.heap.mark();
            term(machine, "[padding, padding]");
            let stale = term(machine, text);
            machine.heap.undo(mark);
            misuse(machine, stale);
        });
    }
}

#[test]
fn a_string_whose_cells_were_used_again_is_caught() {
    assert_caught(STALE_TERM, |machine| {
        let mark = machine.heap.mark();
        let stale = machine.heap.new_string("12345678");
        let header = machine.heap.cell(stale.offset());
        machine.heap.undo(mark);
        machine.heap.new_list(&[header, Term::NIL]);
        machine.heap.set_cell(stale.offset() + WORD, Term::int(-1));
        machine.heap.string(stale);
    });
}

#[test]
fn a_mark_above_the_heap_is_caught() {
    let stale_mark = |machine: &mut Machine| {
        let earlier = machine.heap.mark();
        machine.heap.new_var();
        let later = machine.heap.mark();
        machine.heap.undo(earlier);
        later
    };
    assert_caught("a mark outlived its heap cells", |machine| {
        let mark = stale_mark(machine);
        machine.heap.undo(mark);
    });
    assert_caught("a mark outlived its heap cells", |machine| {
        let mark = stale_mark(machine);
        machine.push_choice_at(&SAVES_ONE, mark, &[Term::NIL]);
    });
}

#[test]
fn the_trail_cannot_be_made_to_overflow() {
    assert_caught("bound twice", |machine| {
        let variable = machine.heap.new_var();
        loop {
            machine.heap.bind(variable, variable);
        }
    });
}

#[test]
fn a_slot_that_the_frame_lacks_is_caught() {
    static NEEDS_THIRD: Continuation = needing(2, &[0b100]);
    static LARGE: Continuation = needing(9, &[]);
    assert_caught("no frame to leave", Machine::leave_frame);
    assert_caught("no such slot", |machine| _ = machine.frame_slot(0));
    for index in [2, usize::MAX] {
        assert_caught("no such slot", |machine| {
            machine.push_frame(&LARGE, &[Term::NIL; 9]);
            machine.push_frame(&NEEDS_NOTHING, &[Term::NIL; 2]);
            machine.frame_slot(index);
        });
    }
    assert_caught("no such slot", |machine| {
        // SAFETY: a new machine has room, and this one never jumps.
        unsafe { machine.allocate(1) };
        machine.frame_slot(0);
    });
    assert_caught("no such slot", |machine| {
        machine.push_frame(&NEEDS_NOTHING, &[Term::NIL; 2]);
        machine.pop_scattered_frame(|_| &[0, 1]);
    });
    assert_caught("no such slot", |machine| {
        machine.push_frame(&NEEDS_THIRD, &[Term::NIL; 2]);
        machine.collect_everything();
    });
}

#[test]
fn a_barrier_where_no_choicepoint_ends_is_caught() {
    static OTHER: Retry = Retry {
        code: driver::fail,
        arity: 2,
    };
    let push_two = |machine: &mut Machine| {
        machine.push_choice(&SAVES_ONE, &[Term::NIL]);
        let lower = machine.barrier();
        machine.push_choice(&SAVES_ONE, &[Term::NIL]);
        lower
    };
    let lower = push_two(&mut machine());
    for end in [0, WORD, lower.0 - WORD, lower.0 + 1, 1 << 12, usize::MAX] {
        let uses: [fn(&mut Machine, Barrier); 3] =
            [Machine::cut, Machine::restore, |machine, barrier| {
                machine.disarm(barrier, &SAVES_ONE);
            }];
        for misuse in uses {
            assert_caught("no such choicepoint", |machine| {
                push_two(machine);
                misuse(machine, Barrier(end));
            });
        }
    }
    assert_caught("no such choicepoint", |machine| {
        let lower = push_two(machine);
        machine.disarm(lower, &OTHER);
    });
    assert_caught("no such choicepoint", Machine::pop_choice);
}

#[test]
fn an_argument_outside_the_choicepoints_is_caught() {
    for (end, index) in [
        (0, 0),
        (1 << 12, 0),
        (machine().choice, 5),
        (machine().choice, usize::MAX),
    ] {
        assert!(!machine().still_has(Barrier(end), &SAVES_ONE, Term::UNUSED));
        assert_caught("no such argument", |machine| {
            _ = machine.saved(Barrier(end), index)
        });
    }
    assert_caught("no such argument", |machine| {
        machine.push_choice(&SAVES_ONE, &[Term::NIL]);
        machine.take_saved(1);
    });
}
