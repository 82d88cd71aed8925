//! Streams (ISO 7.10): the table of an engine, buffered input and buffered output.
//!
//! [`Input`] and [`Output`] know nothing of terms. `access` and `transfer` join them to the
//! machine, and turn what goes wrong into ISO errors.

mod access;
mod input;
mod keyboard;
mod output;
mod position;
mod sink;
mod table;
mod transfer;

pub(crate) use input::Input;
pub(crate) use keyboard::KeyMode;
pub(crate) use output::{Buffering, Output};
pub(crate) use position::{Position, column_after};
pub(crate) use sink::Sinks;
pub(crate) use table::{Channel, Content, EofAction, Mode};
pub use table::{Stream, StreamId, Streams};
pub(crate) use transfer::LocatedError;

#[cfg(test)]
mod tests {
    use std::io::{self, ErrorKind, Write};

    use ferrolog_syntax::Dialect;

    use super::{Stream, StreamId};
    use crate::control::{Solution, once};
    use crate::machine::Machine;
    use crate::program::Program;

    struct Failing(ErrorKind);

    impl Write for Failing {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(self.0.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn run_with_output(output: Stream, goal: &str) -> Solution {
        let mut machine = Machine::new(Program::empty(Dialect::Gnu));
        machine.memory_limit = 1 << 20;
        machine.services.streams.replace(StreamId::OUTPUT, output);
        let (goal, ..) = machine.parse_text(goal).unwrap();
        once(&mut machine, goal)
    }

    #[test]
    fn a_closed_pipe_ends_the_program_and_cannot_be_caught() {
        let pipe = Stream::writing("pipe", Box::new(Failing(ErrorKind::BrokenPipe)));
        assert!(matches!(
            run_with_output(pipe, "catch(nl, _, true)"),
            Solution::Halt(0)
        ));
    }

    #[test]
    fn a_full_disk_is_an_error() {
        let disk = Stream::writing("disk", Box::new(Failing(ErrorKind::StorageFull)));
        let goal = "write(a), catch((flush_output, fail), error(system_error(_), _), true)";
        assert!(matches!(run_with_output(disk, goal), Solution::Found));
    }

    #[test]
    fn collected_output_obeys_the_memory_limit() {
        let goal = "catch((repeat, tab(1000), fail), error(resource_error(memory), _), true)";
        assert!(matches!(
            run_with_output(Stream::memory_output(), goal),
            Solution::Found
        ));
    }
}
