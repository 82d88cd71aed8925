//! What tests and tools may change about a compilation. No setting changes a program's answers.

use std::collections::BTreeSet;

use ferrolog_machine::generated::Candidates;

/// The switches and sizes of one compilation.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The optimisations that are switched off.
    pub disabled: BTreeSet<Optimisation>,
    /// The sizes at which the compiler changes its method.
    pub thresholds: Thresholds,
    /// Whether the code counts its paths and can be made to bail, by the runtime's `probes` feature.
    pub has_probes: bool,
    /// Whether it marks where it is, for a profiler.
    pub has_marks: bool,
    /// Whether it can be made to leave at every point, and not only where it has a check.
    pub leaves_anywhere: bool,
}

macro_rules! optimisations {
    ($($(#[$documentation:meta])* $name:ident,)*) => {
        /// A transformation that can be switched off, and whose runs are counted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Optimisation {
            $($(#[$documentation])* $name,)*
        }

        impl Optimisation {
            /// Every one.
            pub const ALL: &[Optimisation] = &[$(Optimisation::$name),*];
        }
    };
}

optimisations! {
    /// Searches and failure-driven loops become predicates.
    Outlining,
    /// A call of a small predicate becomes its clauses.
    Inlining,
    /// A closure that is known where it is called becomes a direct call.
    KnownClosures,
    /// Any other goes through a switch on those that the program names.
    Dispatch,
    /// A guard that rules out the later branches gets a cut.
    Exclusion,
    /// A test moves before the unifications that cannot affect it.
    Hoisting,
    /// Branches are selected by the keys of arguments.
    Switches,
    /// General code also selects them by a part of one.
    DeepSwitches,
    /// A term that already exists is not built again.
    Reuse,
    /// General code enters a specialised version.
    Entries,
    /// A version is made for a pattern, which is then never built.
    Shapes,
    /// Where terms may change, one that no change can reach yet is built only when it is needed.
    LateBuilding,
    /// A call before a cut gets a version that stops at its first answer.
    FirstAnswers,
    /// A version's last call of itself is a loop.
    Loops,
    /// Such a loop builds its results from the front.
    Holes,

    /// It copies the list cells that it passes only for an answer.
    DeferredCopying,
    /// It passes unequal list cells in a tight loop.
    Scans,
    /// A digest of a list rules out a search in it.
    Sieves,
    /// Ground facts are a loop over rows.
    Tables,
    /// So are the facts of a dynamic predicate.
    DynamicFacts,
    /// `between/3` is a loop.
    Ranges,
    /// So is any other built-in whose answers depend on its arguments alone.
    Generators,
    /// `findall/3` and sums are loops around their goals.
    Aggregation,
    /// A global variable or a flag is read and set in its slot.
    Slots,
    /// A built-in with an effect is a plain call.
    Effects,
    /// `retract/1` of a fact is a search of the facts.
    Retraction,
    /// An exception is caught where it is thrown.
    Catches,
    /// A cleanup handler runs in line after a goal's only answer.
    Cleanups,
    /// In general code, an if-then-else on tests runs in line.
    Conditionals,

    /// The commonest modes of some built-ins run in line.
    InlineBuiltins,
}

/// Each size at which the compiler changes its method.
#[derive(Clone, Debug)]
pub struct Thresholds {
    /// Facts beyond this many exist only as data.
    pub most_facts_as_code: usize,
    /// A larger table is written as bytes, which rustc reads much faster.
    pub most_named_cells: usize,
    /// A wider choice is grouped into nested ones. At most [`Candidates::WIDTH`].
    pub widest_choice: usize,
    /// With more clauses, general code finds the next by a switch instead of a test for each.
    pub most_clauses_in_sequence: usize,
    /// The same for the branches of specialised code.
    pub most_branches_in_sequence: usize,
    /// The most nodes of a term that is built and matched by code.
    pub largest_term_as_code: usize,
    /// A larger pattern is built and unified by the runtime, if its counterpart may be unbound.
    pub largest_two_way_pattern: usize,
    /// A deeper pattern is built whole if any part of its counterpart is unbound.
    pub deepest_two_way_pattern: usize,
    /// A larger term is built when a variable is bound to it, so that aliases cannot multiply it.
    pub largest_alias: usize,
    /// The largest pattern that a version is made for, in nodes.
    pub largest_shape: usize,
    /// A switch on closures may have so many, whatever their size.
    pub most_dispatch_targets: usize,
    /// It may have more, up to this size with all that they call.
    pub largest_dispatch: usize,
    /// The size of a predicate up to which it is always inlined.
    pub largest_inlined: usize,
    /// A search up to this size, in locals, is compiled into each caller, around its closure.
    pub largest_inlined_search: usize,
    /// How many modes a predicate may have before the rest share one.
    pub most_modes: usize,
    /// The size that all the modes of a group of predicates that call each other may add up to.
    pub room_for_modes: usize,
    /// The locals that all versions may take, which bounds the build time.
    pub most_locals: usize,
    /// How many of those may go to predicates that a program with a main one never reaches.
    pub most_cold_locals: usize,
    /// The size of the user's predicates up to which all get general Rust.
    pub ordinary_size: usize,
    /// The size that general Rust may grow to, for predicates that no version stands in for.
    pub most_general: usize,
    /// The size of general Rust for predicates that a main goal seems never to reach.
    pub most_cold_general: usize,
    /// The same for the library predicates that only specialised or interpreted code calls.
    pub most_library_general: usize,
    /// A library predicate up to this size gets general Rust even where a version should stand in for it.
    pub largest_spare_library: usize,
}

impl Default for Thresholds {
    fn default() -> Thresholds {
        Thresholds {
            most_facts_as_code: 8,
            most_named_cells: 2000,
            widest_choice: Candidates::WIDTH,
            most_clauses_in_sequence: 6,
            most_branches_in_sequence: 12,
            largest_term_as_code: 150,
            largest_two_way_pattern: 24,
            deepest_two_way_pattern: 2,
            largest_alias: 400,
            largest_shape: 14,
            most_dispatch_targets: 24,
            largest_dispatch: 2000,
            largest_inlined: 48,
            largest_inlined_search: 100,
            most_modes: 12,
            room_for_modes: 1500,
            most_locals: 36_000,
            most_cold_locals: 2_000,
            ordinary_size: 6_000,
            most_general: 16_000,
            most_cold_general: 1_000,
            most_library_general: 2_000,
            largest_spare_library: 60,
        }
    }
}

impl Settings {
    pub(crate) fn allows(&self, optimisation: Optimisation) -> bool {
        !self.disabled.contains(&optimisation)
    }
}
