//! What the functions that `Build` generates call.

use ferrolog_core::modules::qualify_outside_user;
use ferrolog_machine::Program;

use super::transfer::Importer;
use super::{Answers, Engine, Error, FromArguments, Term};

/// An engine that `prepare` has set up, and that has then run the program's start-up.
pub fn engine(
    program: &'static Program,
    prepare: impl FnOnce(&mut Engine) -> Result<(), Error>,
) -> Result<Engine, Error> {
    let mut engine = Engine::on(program);
    engine.start_up(prepare)?;
    Ok(engine)
}

/// Calls a predicate. `None` stands for an output, and `T` is the outputs in order.
pub fn call<'engine, T: FromArguments>(
    engine: &'engine mut Engine,
    program: &'static Program,
    name: [&str; 2],
    arguments: &[Option<Term>],
) -> Answers<'engine, T> {
    let begun = engine.begin(|machine| {
        if !std::ptr::eq(machine.program, program) {
            return Err(Error::WrongProgram);
        }
        // The outputs gather at the end, so that one vector holds both.
        let mut words = Vec::with_capacity(arguments.len() + T::COUNT);
        let mut importer = Importer::default();
        for argument in arguments {
            words.push(match argument {
                Some(input) => importer.one(machine, input)?,
                None => machine.heap.new_var(),
            });
        }
        for (index, argument) in arguments.iter().enumerate() {
            if argument.is_none() {
                words.push(words[index]);
            }
        }
        let (arguments, outputs) = words.split_at(arguments.len());
        let [module, name] = name.map(|text| machine.atoms.intern(text));
        let goal = machine.heap.new_compound(name, arguments);
        let goal = qualify_outside_user(machine, module, goal);
        Ok([goal, machine.heap.new_compound(atom!("$answer"), outputs)])
    });
    Answers::of_arguments(engine, begun)
}

/// Calls a predicate without outputs, and says whether it succeeds.
pub fn holds(
    engine: &mut Engine,
    program: &'static Program,
    name: [&str; 2],
    arguments: &[Option<Term>],
) -> Result<bool, Error> {
    let first = call::<()>(engine, program, name, arguments).first();
    first.map(|answer| answer.is_some())
}
