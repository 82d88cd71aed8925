//! How a term is to be written.

use ferrolog_machine::Term;

/// Where to write spaces that reading does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// Nowhere.
    Tight,
    /// After commas.
    Arguments,
    /// After commas and around operators.
    Operators,
}

/// The options of `write_term/2`.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    /// Quote what would not read back otherwise.
    pub quoted: bool,
    /// Use functional notation only.
    pub ignore_operators: bool,
    /// Write `'$VAR'(0)` as `A`.
    pub number_variables: bool,
    /// Write `'$VARNAME'('Name')` as `Name`.
    pub name_variables: bool,
    /// Write `'$portrayed'(Text)` as the text, which `portray/1` made.
    pub portrayed: bool,
    /// Write `{a}` so, even with `ignore_operators`.
    pub brace_terms: bool,
    /// Write lists in functional notation.
    pub no_lists: bool,
    /// Quote every atom that has a character beyond Latin-1.
    pub quotes_non_ascii: bool,
    /// Write `1/3` for `1r3`.
    pub natural_ratios: bool,
    /// Optional spaces.
    pub spacing: Spacing,
    /// A term of higher priority is bracketed.
    pub priority: u16,
    /// What lies deeper is written `...`; 0 sets no limit.
    pub max_depth: usize,
    /// Names for variables. The first one for a variable counts.
    pub variable_names: Vec<(Term, String)>,
}

impl WriteOptions {
    /// `write_term/2` without options.
    pub const DEFAULT: WriteOptions = WriteOptions::new(false, false, false);
    /// `write/1`.
    pub const PLAIN: WriteOptions = WriteOptions::new(false, false, true);
    /// `writeq/1`.
    pub const QUOTED: WriteOptions = WriteOptions::new(true, false, true);
    /// `write_canonical/1`.
    pub const CANONICAL: WriteOptions = WriteOptions::new(true, true, false);

    const fn new(quoted: bool, ignore_operators: bool, number_variables: bool) -> WriteOptions {
        WriteOptions {
            quoted,
            ignore_operators,
            number_variables,
            name_variables: number_variables,
            portrayed: false,
            brace_terms: false,
            natural_ratios: false,
            no_lists: false,
            quotes_non_ascii: false,
            spacing: Spacing::Tight,
            priority: 1200,
            max_depth: 0,
            variable_names: Vec::new(),
        }
    }
}
