//! How a built-in is declared. The compiler, the interpreter and the manual read these tables.

use crate::machine::{Code, Functor, Machine, Outcome, Term};

/// How a built-in runs.
#[derive(Clone, Copy)]
pub enum Implementation {
    /// At most one answer, which depends on the arguments alone. Changes nothing but bindings,
    /// so the optimiser may run it twice.
    Pure(fn(&mut Machine, &[Term]) -> Outcome),
    /// At most one answer; may read or change the engine or the world.
    Effect(fn(&mut Machine, &[Term]) -> Outcome),
    /// Called like a predicate: may leave choicepoints and call goals, and ends in a jump.
    Control(Code),
}

/// One predicate written in Rust.
pub struct Builtin {
    /// Its name.
    pub name: &'static str,
    /// Its name as an atom, and its arity.
    pub functor: Functor,
    /// The names of its arguments.
    pub arguments: &'static [&'static str],
    /// What it does, for the manual.
    pub summary: &'static str,
    /// The Rust path by which generated code calls it.
    pub path: &'static str,
    /// Its code.
    pub implementation: Implementation,
}

/// Declares the built-ins of one file, as `pub mod entry` and `TABLE`.
///
/// A line is a doc comment, a kind (see [`Implementation`]), the Prolog name, and a function of
/// the file with the names of its arguments. The function takes the machine and one
/// dereferenced term for each argument.
macro_rules! builtins {
    ($($(#[doc = $doc:literal])+ $kind:ident $name:tt => $function:ident($($argument:ident),*);)*) => {
        /// What generated code calls.
        pub mod entry {
            $(builtins!(@entry $kind $name $function($($argument),*));)*
        }

        pub(crate) static TABLE: &[$crate::builtins::Builtin] = &[$($crate::builtins::Builtin {
            name: $name,
            functor: builtins!(@functor $name $($argument)*),
            arguments: &[$(stringify!($argument)),*],
            summary: concat!($($doc),+),
            path: concat!(module_path!(), "::entry::", stringify!($function)),
            implementation: builtins!(@implementation $kind $function($($argument),*)),
        }),*];
    };
    (@functor $name:tt $($argument:ident)*) => {
        $crate::machine::Functor::new(atom!($name), <[&str]>::len(&[$(stringify!($argument)),*]) as u32)
    };
    (@entry control $name:tt $function:ident($($argument:ident),*)) => {
        #[inline(never)]
        pub fn $function(
            machine: &mut $crate::machine::Machine,
            a: $crate::machine::Term,
            b: $crate::machine::Term,
            c: $crate::machine::Term,
            d: $crate::machine::Term,
            e: $crate::machine::Term,
        ) -> $crate::machine::Exit {
            let [$($argument),*] = $crate::builtins::arguments(machine, [a, b, c, d, e]);
            super::$function(machine, $($argument),*)
        }
    };
    (@entry $kind:ident $name:tt $function:ident($($argument:ident),*)) => {
        #[inline(never)]
        #[allow(clippy::too_many_arguments)]
        pub fn $function(
            machine: &mut $crate::machine::Machine,
            $($argument: $crate::machine::Term),*
        ) -> $crate::machine::Outcome {
            $(let $argument = machine.heap.deref($argument);)*
            let outcome = super::$function(machine, $($argument),*);
            machine.in_context(builtins!(@functor $name $($argument)*), outcome)
        }
    };
    (@implementation control $function:ident($($argument:ident),*)) => {
        $crate::builtins::Implementation::Control(entry::$function)
    };
    (@implementation pure $($rest:tt)*) => {
        $crate::builtins::Implementation::Pure(builtins!(@adapter $($rest)*))
    };
    (@implementation effect $($rest:tt)*) => {
        $crate::builtins::Implementation::Effect(builtins!(@adapter $($rest)*))
    };
    (@adapter $function:ident($($argument:ident),*)) => {
        |machine, arguments| match *arguments {
            [$($argument),*] => entry::$function(machine, $($argument),*),
            _ => Err($crate::machine::Stop::Fail),
        }
    };
}

/// The dereferenced arguments of a call, from its parameters and the registers.
#[inline(always)]
pub fn arguments<const N: usize>(machine: &Machine, parameters: [Term; 5]) -> [Term; N] {
    std::array::from_fn(|index| {
        machine
            .heap
            .deref(*parameters.get(index).unwrap_or(&machine.registers[index]))
    })
}

impl Machine {
    /// Passes an outcome on, naming the predicate in an error that it raised.
    ///
    /// A control built-in does this itself, for the part before its jump.
    #[inline(always)]
    pub fn in_context<T>(&mut self, predicate: Functor, outcome: Outcome<T>) -> Outcome<T> {
        if let Err(crate::machine::Stop::Throw) = outcome {
            self.raised_in(predicate);
        }
        outcome
    }
}
