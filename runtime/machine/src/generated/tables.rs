//! Trying the rows of a table of ground facts.

use super::RestOfLoop;
use crate::{Exit, Heap, Machine, Retry, Stop, Term};

/// The facts of one predicate, whose compound cells are constants of the program.
pub trait Rows<const WIDTH: usize> {
    /// The rows that may match, in order.
    fn candidates(
        &'static self,
        heap: &Heap,
        arguments: &[Term; WIDTH],
    ) -> &'static [[Term; WIDTH]];
}

struct Search<const WIDTH: usize>;

impl<const WIDTH: usize> Search<WIDTH> {
    /// Saves the arguments, then the addresses of the next row and of the end.
    const NEXT_ROW: &'static Retry = &Retry {
        code: Self::retry,
        arity: WIDTH + 2,
    };

    unsafe fn retry(machine: &mut Machine, a: Term, b: Term, c: Term, d: Term, e: Term) -> Exit {
        let parameters = [a, b, c, d, e];
        let saved = |index: usize| *parameters.get(index).unwrap_or(&machine.registers[index]);
        let [next, end] = [WIDTH, WIDTH + 1].map(|index| {
            std::ptr::with_exposed_provenance::<[Term; WIDTH]>(saved(index).0 as usize)
        });
        let rows = std::slice::from_raw_parts(next, end.offset_from_unsigned(next));
        Self::try_rows(machine, std::array::from_fn(saved), rows, true)
    }

    #[inline(always)]
    unsafe fn try_rows(
        machine: &mut Machine,
        arguments: [Term; WIDTH],
        mut rows: &'static [[Term; WIDTH]],
        is_retry: bool,
    ) -> Exit {
        let mark = machine.mark();
        while let Some((row, later)) = rows.split_first() {
            rows = later;
            if !(0..WIDTH).all(|column| machine.unifies_cell(arguments[column], row[column])) {
                machine.undo(mark);
                continue;
            }
            if !later.is_empty() {
                let range = later.as_ptr_range();
                if is_retry {
                    machine.keep_choice(Self::NEXT_ROW);
                } else {
                    machine.open_choice(Self::NEXT_ROW, mark);
                    (0..WIDTH).for_each(|index| machine.set_saved(index, arguments[index]));
                    machine.set_saved(WIDTH + 1, Term(range.end.expose_provenance() as u64));
                }
                // Rows are word-aligned, so their addresses pass for integers.
                machine.set_saved(WIDTH, Term(range.start.expose_provenance() as u64));
            }
            return machine.proceed();
        }
        Err(Stop::Fail)
    }
}

impl Machine {
    /// The general version of a predicate that is a table.
    #[inline]
    pub unsafe fn call_table<const WIDTH: usize>(
        &mut self,
        table: &'static impl Rows<WIDTH>,
        arguments: [Term; WIDTH],
    ) -> Exit {
        let arguments = arguments.map(|it| self.heap.deref(it));
        let rows = table.candidates(&self.heap, &arguments);
        Search::try_rows(self, arguments, rows, false)
    }

    /// The rest of a loop over rows, which is to go on so many after the present one.
    #[cold]
    pub unsafe fn rest_of_rows<const WIDTH: usize>(
        &self,
        rows: &'static [[Term; WIDTH]],
        row: &[Term; WIDTH],
        ahead: usize,
    ) -> RestOfLoop {
        let passed = std::ptr::from_ref(row).offset_from_unsigned(rows.as_ptr());
        let mut later = &rows[passed + ahead..];
        Box::new(move |machine, arguments| {
            let differs =
                |(&cell, &given): (&Term, &Term)| given.both_are_words(given) && cell != given;
            while later
                .first()
                .is_some_and(|row| row.iter().zip(arguments).any(differs))
            {
                later = &later[1..];
            }
            let range = later.as_ptr_range();
            let ends = [range.start, range.end].map(|it| Term(it.expose_provenance() as u64));
            if !later.is_empty() {
                machine.push_choice(Search::<WIDTH>::NEXT_ROW, &[arguments, &ends].concat());
            }
        })
    }

    #[inline(always)]
    unsafe fn unifies_cell(&mut self, argument: Term, cell: Term) -> bool {
        let argument = self.deref(argument);
        if argument.is_var() {
            self.bind(argument, cell);
            return true;
        }
        self.unifies(argument, cell)
    }
}
