//! How a built-in is declared. The compiler, the interpreter and the manual read these tables.

use ferrolog_machine::{Code, Machine, Outcome, Term};

/// How a built-in runs.
#[derive(Clone, Copy)]
pub enum Implementation {
    /// At most one answer, which depends on the arguments alone. Changes nothing but bindings.
    Pure(fn(&mut Machine, &[Term]) -> Outcome),
    /// At most one answer; may read or change the engine or the world.
    Effect(fn(&mut Machine, &[Term]) -> Outcome),
    /// Several answers, which depend on the arguments alone. General code calls it like a
    /// predicate; specialised code loops over it.
    Generator(Code),
    /// Several answers; may read or change the engine or the world.
    EffectGenerator(Code),
    /// Called like a predicate: may leave choicepoints and call goals, and ends in a jump.
    Control(Code),
}

/// What a built-in may change or depend on, beside terms and the engine's private state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    /// Operators and flags, and so how later clauses read.
    Syntax,
    /// Clauses and global variables.
    Database,
    /// It looks at the names and properties of files, and changes none.
    FileNames,
    /// The streams that are open, or the end of the run. At build time they lead nowhere.
    Streams,
    /// Files, processes, the environment or the time of day. It may not run at build time.
    World,
}

/// Something that a pass asks of a built-in, and that holds of only a few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// It is in ISO 13211-1 or its corrigenda, or is a control construct: no program may define it.
    Protected,
    /// A stranger may call it in a sandbox, which refuses every built-in that does not say so.
    Safe,
    /// The same, if its first argument is the stranger's module.
    SafeInOwnModule,
    /// It binds none of its arguments, and so wakes no goal.
    BindsNothing,
    /// It may wait for input, so a program that has it needs the line editor.
    Reads,
    /// Its results hold new variables.
    MakesVariables,
    /// Its results may be floats, though its arguments hold none.
    MakesNumbers,
    /// It needs a safe point after it, or all terms to be as general code makes them. So specialised
    /// code leaves before it.
    NeedsGeneralCode,
    /// It only calls its goals, and never shows them, so they may be replaced by compiled ones.
    OnlyCallsGoals,
    /// It is seldom reached, so specialised code leaves before it, and is none the worse for that.
    Rare,
    /// The same, where a library calls it.
    RareInLibrary,
    /// A library calls it behind a test of modes. It is taken for rare unless the arguments marked
    /// `-` in one of these are known to be unbound, so that other calls keep one answer.
    EnumeratesIn(&'static [&'static str]),
    /// Outside the libraries it is the last resort of a comparison that `library(clpfd)` has
    /// expanded into plain arithmetic.
    PostsConstraint,
    /// After it, a cut may have to run a handler.
    SetsUpCleanup,
    /// It changes a term in place, and backtracking undoes that.
    ChangesUntilBacktracking,
    /// It may change a term in place for good.
    ChangesForGood,
    /// A first argument `Name-Position` selects a part of a stored term, which may then be
    /// changed for good.
    SelectsPart,
    /// It may call the library predicates with these names, which its arguments do not show.
    Calls(&'static [&'static str]),
}

/// The built-ins of one file.
pub struct Family {
    /// Its heading in the manual.
    pub heading: &'static str,
    pub builtins: &'static [&'static Builtin],
}

/// One predicate written in Rust.
pub struct Builtin {
    /// Its name.
    pub name: &'static str,
    /// The names of its arguments.
    pub arguments: &'static [&'static str],
    /// A character for each argument, as in `meta_predicate/1`; `/` stands for `//`.
    pub meta: &'static str,
    pub reach: Reach,
    pub properties: &'static [Property],
    /// What it does, for the manual.
    pub summary: &'static str,
    /// The name by which generated code calls it.
    pub function: &'static str,
    /// Its code.
    pub implementation: Implementation,
}

impl Builtin {
    pub fn arity(&self) -> usize {
        self.arguments.len()
    }

    pub fn has(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }
}

/// Declares the built-ins of one file, as `pub mod entry`, `pub mod record` and `TABLE`.
///
/// A record is a doc comment, a kind (see [`Implementation`]), the Prolog name, a function of the
/// file with the names of its arguments, any [`Reach`], and each [`Property`] in brackets. An
/// argument that is read in the caller's module has its character of [`Builtin::meta`]:
///
/// ```text
/// /// Loads a file.
/// control "consult" => consult(file as ':') reaches World;
/// /// Ends the line.
/// effect "nl" => nl() reaches Streams [Protected, BindsNothing];
/// ```
///
/// The function takes the machine and one dereferenced term for each argument. That of a
/// `generator` or an `effect_generator` checks them and returns [`crate::answers::Answers`].
/// Generated code calls it by its name, which no other built-in's function may have.
#[macro_export]
macro_rules! builtins {
    ($(
        $(#[doc = $doc:literal])+
        $kind:ident $name:literal => $function:ident($($argument:ident $(as $role:literal)?),*)
        $(reaches $reach:ident)? $([$($property:expr),+])?;
    )*) => {
        /// What generated code calls.
        pub mod entry {
            $($crate::builtins!(@entry $kind $name $function($($argument),*));)*
        }

        pub(crate) static TABLE: &[&$crate::builtin::Builtin] = &[$(&record::$function::RECORD),*];

        /// What an executable names, to link only the built-ins that it can reach.
        pub mod record {
            $(pub mod $function {
                #[allow(unused_imports)]
                use super::super::*;

                pub static RECORD: $crate::builtin::Builtin = $crate::builtin::Builtin {
                    name: $name,
                    arguments: &[$(stringify!($argument)),*],
                    meta: concat!($($crate::builtins!(@role $($role)?)),*),
                    reach: $crate::builtins!(@reach $($reach)?),
                    properties: &[$($({
                        use $crate::builtin::Property::*;
                        $property
                    }),+)?],
                    summary: concat!($($doc),+),
                    function: stringify!($function),
                    implementation: $crate::builtins!(@implementation $kind $function($($argument),*)),
                };
            })*
        }
    };
    (@role) => { '?' };
    (@role $role:literal) => { $role };
    (@reach) => { $crate::builtin::Reach::Nothing };
    (@reach $reach:ident) => { $crate::builtin::Reach::$reach };
    (@entry control $name:tt $function:ident($($argument:ident),*)) => {
        $crate::builtins!(@jump $function(machine, $($argument),*) {
            super::$function(machine, $($argument),*)
        });
    };
    (@entry effect_generator $name:tt $function:ident($($argument:ident),*)) => {
        $crate::builtins!(@jump $function(machine, $($argument),*) {
            let answers = super::$function(machine, $($argument),*);
            $crate::builtins!(@blame machine $name answers $($argument)*);
            answers?.on_backtracking(machine)
        });
    };
    (@entry generator $name:tt $function:ident($($argument:ident),*)) => {
        $crate::builtins!(@entry effect_generator $name $function($($argument),*));

        pub mod $function {
            use ferrolog_machine::{Machine, Outcome};

            /// What specialised code calls.
            #[inline(never)]
            pub fn start(
                machine: &mut Machine,
                $($argument: ferrolog_machine::Term),*
            ) -> Outcome<impl $crate::answers::Cursor + use<>> {
                $(let $argument = machine.heap.deref($argument);)*
                let answers = super::super::$function(machine, $($argument),*);
                $crate::builtins!(@blame machine $name answers $($argument)*);
                Ok(answers?.in_loop())
            }
        }
    };
    (@entry $kind:ident $name:tt $function:ident($($argument:ident),*)) => {
        #[inline(never)]
        #[allow(clippy::too_many_arguments)]
        pub fn $function(
            machine: &mut ferrolog_machine::Machine,
            $($argument: ferrolog_machine::Term),*
        ) -> ferrolog_machine::Outcome {
            $(let $argument = machine.heap.deref($argument);)*
            let outcome = super::$function(machine, $($argument),*);
            $crate::builtins!(@blame machine $name outcome $($argument)*);
            outcome
        }
    };
    (@jump $function:ident($machine:ident, $($argument:ident),*) $body:block) => {
        #[inline(never)]
        pub fn $function(
            $machine: &mut ferrolog_machine::Machine,
            a: ferrolog_machine::Term,
            b: ferrolog_machine::Term,
            c: ferrolog_machine::Term,
            d: ferrolog_machine::Term,
            e: ferrolog_machine::Term,
        ) -> ferrolog_machine::Exit {
            let [$($argument),*] = $machine.arguments([a, b, c, d, e]);
            $body
        }
    };
    (@blame $machine:ident $name:tt $outcome:ident $($argument:ident)*) => {
        if let Err(ferrolog_machine::Stop::Throw) = $outcome {
            let arity = <[&str]>::len(&[$(stringify!($argument)),*]);
            $crate::errors::raised_in_builtin($machine, $name, arity);
        }
    };
    (@implementation generator $function:ident $arguments:tt) => {
        $crate::builtin::Implementation::Generator(entry::$function)
    };
    (@implementation effect_generator $function:ident $arguments:tt) => {
        $crate::builtin::Implementation::EffectGenerator(entry::$function)
    };
    (@implementation control $function:ident($($argument:ident),*)) => {
        $crate::builtin::Implementation::Control(entry::$function)
    };
    (@implementation pure $($rest:tt)*) => {
        $crate::builtin::Implementation::Pure($crate::builtins!(@adapter $($rest)*))
    };
    (@implementation effect $($rest:tt)*) => {
        $crate::builtin::Implementation::Effect($crate::builtins!(@adapter $($rest)*))
    };
    (@adapter $function:ident($($argument:ident),*)) => {
        |machine, arguments| match *arguments {
            [$($argument),*] => entry::$function(machine, $($argument),*),
            _ => Err(ferrolog_machine::Stop::Fail),
        }
    };
}

/// Lists the families of a crate, as `FAMILIES`, and gathers their functions in `pub mod entries`.
#[macro_export]
macro_rules! families {
    ($($heading:literal => $($module:ident)::+,)*) => {
        /// Every family of built-ins in this crate.
        pub static FAMILIES: &[$crate::builtin::Family] = &[$($crate::builtin::Family {
            heading: $heading,
            builtins: $($module)::+::TABLE,
        }),*];

        /// What generated code calls.
        pub mod entries {
            $(pub use super::$($module)::+::entry::*;)*
        }

        /// The record of each, under the same name.
        pub mod parts {
            $(pub use super::$($module)::+::record::*;)*
        }
    };
}
