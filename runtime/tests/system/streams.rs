//! Streams whose other end misbehaves.

use std::io::{self, ErrorKind, Write};

use ferrolog_core::control::{Solution, once};
use ferrolog_core::streams::{STREAMS, Stream, StreamId};
use ferrolog_core::text;
use ferrolog_machine::Program;
use ferrolog_syntax::Dialect;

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
    let mut machine = ferrolog_loader::new_machine(Program::empty(Dialect::Gnu));
    machine.memory_limit = 1 << 20;
    machine.services[&STREAMS].replace(StreamId::OUTPUT, output);
    let (goal, ..) = text::parse_text(&mut machine, goal).unwrap();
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
