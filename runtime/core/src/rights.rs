//! Whose code is running in a sandbox: the host's, or a guest's.
//!
//! The answer is in a cell that backtracking and exceptions restore, and a frame restores it when a
//! call that has changed it exits. No term that a program can reach leads to the cell.

use ferrolog_machine::{Atom, Barriers, Continuation, Machine, Roots, ServiceName, Term};

/// The module of a guest's predicates and queries.
pub const GUEST_MODULE: Atom = atom!("sandbox");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rights {
    Host,
    Guest,
}

impl Rights {
    fn term(self) -> Term {
        Term::count(self as usize)
    }
}

/// The cell, once a guest has run.
#[derive(Default)]
struct Holder(Option<Term>);

impl Roots for Holder {
    fn visit_terms(&mut self, visit: &mut dyn FnMut(&mut Term)) {
        self.0.iter_mut().for_each(visit);
    }
}

static HOLDER: ServiceName<Holder, { crate::slots::RIGHTS }> = ServiceName::new();

#[inline]
pub fn is_guest(machine: &Machine) -> bool {
    let cell = machine.services[&HOLDER].0;
    cell.is_some_and(|it| machine.heap.arg(it, 0) == Rights::Guest.term())
}

pub(crate) fn current(machine: &Machine) -> Rights {
    match is_guest(machine) {
        true => Rights::Guest,
        false => Rights::Host,
    }
}

/// Changes the rights until backtracking.
pub(crate) fn set(machine: &mut Machine, rights: Rights) {
    if current(machine) == rights {
        return;
    }
    let cell = *machine.services[&HOLDER].0.get_or_insert_with(|| {
        let cell = (machine.heap).new_compound(GUEST_MODULE, &[Rights::Host.term()]);
        machine.heap.keep_terms();
        cell
    });
    machine.heap.set_arg(cell, 0, rights.term());
}

/// Gives some rights to the code that the caller jumps to next, until it exits.
pub fn enter(machine: &mut Machine, rights: Rights) {
    static RESTORE: Continuation = Continuation {
        code: |machine| {
            let was_guest = machine.frame_slot(0) == Rights::Guest.term();
            machine.leave_frame();
            set(
                machine,
                if was_guest {
                    Rights::Guest
                } else {
                    Rights::Host
                },
            );
            machine.proceed()
        },
        live: &[0b1],
        size: 1,
        barriers: Barriers::At(&[]),
    };
    let before = current(machine);
    if before != rights {
        machine.push_frame(&RESTORE, &[before.term()]);
        set(machine, rights);
    }
}

/// A goal that calls another with a guest's rights, wherever it is called.
pub fn as_guest(machine: &mut Machine, goal: Term) -> Term {
    machine.heap.new_compound(atom!("$as_guest"), &[goal])
}
