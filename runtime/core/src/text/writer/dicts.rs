//! Writes `'$dict'(Tag, a, 1)` as `Tag{a:1}`.

use ferrolog_machine::Term;

use super::{Place, Task, Writer};

const VALUE_PRIORITY: u16 = 599;

impl Writer<'_> {
    /// Whether a term of that name would read back from braces.
    pub(super) fn is_dict(&self, term: Term) -> bool {
        let heap = &self.machine.heap;
        let (tag, arity) = (heap.arg(term, 0), heap.args(term).len());
        let mut keys = (1..arity).step_by(2).map(|index| heap.arg(term, index));
        self.dialect.choices().has_dicts
            && arity % 2 == 1
            && (tag.is_var() || tag.as_atom().is_some())
            && keys.all(|key| key.as_atom().is_some() || key.as_int().is_some())
    }

    pub(super) fn dict(&mut self, term: Term, depth: usize) {
        self.term(self.machine.heap.arg(term, 0), Place::argument(0));
        self.output.push('{');
        self.tasks.push(Task::Entries {
            term,
            index: 1,
            depth,
        });
    }

    pub(super) fn entries(&mut self, term: Term, index: usize, depth: usize) {
        let Some(&[key, value]) = self.machine.heap.args(term).get(index..index + 2) else {
            return self.output.push('}');
        };
        if index > 1 {
            self.comma();
        }
        self.term(key, Place::argument(0));
        self.token(":");
        let rest = Task::Entries {
            term,
            index: index + 2,
            depth,
        };
        self.tasks.extend([
            rest,
            Task::Term(
                value,
                Place {
                    priority: VALUE_PRIORITY,
                    is_operand: false,
                    depth,
                },
            ),
        ]);
    }
}
