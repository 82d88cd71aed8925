//! A dialect as a record of named choices. Code asks for a choice, never for a dialect.

mod gnu;
mod iso;
mod swi;

pub(crate) use gnu::GNU;
pub(crate) use iso::ISO;
pub(crate) use swi::SWI;

use crate::Quotes;
use crate::operators::Table;

/// Everything on which the dialects differ.
pub struct Choices {
    // Reading
    /// The grammar of tokens.
    pub(crate) tokens: Tokens,
    /// The operators that a program starts with.
    pub(crate) operators: &'static [Table],
    /// Operators that are read only where the text has no other meaning.
    pub(crate) tolerated_operators: Option<Table>,
    /// `:- table` is a declaration.
    pub has_tabling: bool,
    /// `Tag{key: Value}` is a dict, and `Dict.key` reads one.
    pub has_dicts: bool,
    /// `f()` is a compound term.
    pub has_empty_compounds: bool,
    /// `{|Syntax||Text|}` is a quasi quotation.
    pub has_quasi_quotations: bool,
    /// The first value of the flag `double_quotes`.
    pub double_quotes: Quotes,
    /// The first value of the flag `back_quotes`.
    pub back_quotes: Quotes,
    /// When an operator may be an operand without brackets, as in `Op = +`.
    pub bare_operators: Leniency,
    /// When an argument may have a priority above 999, as in `assertz(a :- b)`.
    pub loose_arguments: Leniency,
    /// Quoted text may hold no control character, and only the standard escapes.
    pub strict_quoted_text: bool,
    /// One name may be both an infix and a postfix operator.
    pub infix_may_be_postfix: bool,
    /// `(|)` and `f(|)` hold the atom.
    pub bare_bar_is_atom: bool,
    /// `- 1` is a number.
    pub layout_after_sign: bool,
    /// The text `+1` converts to a number.
    pub plus_is_sign: bool,
    /// `name/2` takes text for a number as `atom_number/2` does.
    pub exact_name_numbers: bool,
    /// The dialect's own system takes each byte of UTF-8 for a character.
    pub bytes_are_characters: bool,

    // Writing
    /// A quote within quotes is written `\'`, not doubled.
    pub backslash_before_quote: bool,
    /// Escapes are written as `\x1B\`, not `\x1b\`.
    pub capital_hex_escapes: bool,
    /// `write/1` gives an infinity as `1.0Inf`, not as C does.
    pub readable_special_floats: bool,
    /// The least large float that is written with an exponent.
    pub exponent_from: f64,
    /// The least width of an exponent, with its sign.
    pub exponent_width: usize,
    /// How the operand of a prefix minus is kept from reading as a negative number.
    pub signed_operand: SignedOperand,
    /// A prefix operator is set apart from a following `{`.
    pub space_before_curly_operand: bool,
    /// An alphabetic infix operator always has a space on each side.
    pub spaces_around_word_operators: bool,
    /// A symbolic infix operator with a space before it gets one after it.
    pub symmetric_operator_spaces: bool,
    /// Lists keep their brackets under `ignore_ops(true)`.
    pub lists_despite_ignore_ops: bool,
    /// A list cell written as a compound term is always `'.'(H,T)`.
    pub quotes_list_functor: bool,
    /// A list cut short by `max_depth` ends in `|...]`, not `,...]`.
    pub elides_list_as_tail: bool,
    /// `write_canonical/1` names variables `A`, `B` and `_`.
    pub canonical_letters: bool,
    /// Under `numbervars(true)`, `'$VAR'('Foo')` is written `Foo`.
    pub var_term_takes_name: bool,
    /// Under `namevars(true)`, `'$VARNAME'('Foo')` is written `Foo`.
    pub has_varname_terms: bool,
    /// Listed clauses are indented by spaces, with `->` and `;` in one column.
    pub columnar_clauses: bool,
    /// `listing/1` declares dynamic predicates, names variables as the source does, and puts its
    /// blank line last.
    pub listing_as_source: bool,
    /// `portray_clause/1,2` takes a variable.
    pub portrays_unbound_clause: bool,
    /// `format/2` gives the arguments left over to `%3d` and its kin.
    pub format_has_printf: bool,
    /// Too many or too few arguments, or a negative count, are a `format(Message)` error.
    pub format_checks_arguments: bool,
    /// `~p` quotes atoms.
    pub format_prints_quoted: bool,
    /// An unknown directive is an existence error, not a domain error.
    pub format_directives_exist: bool,
    /// `~a` takes a list of codes or characters.
    pub format_atom_takes_list: bool,
    /// The count of `~Na` and `~Ns` is a width.
    pub format_text_has_width: bool,

    // Arithmetic
    /// `/` keeps an exact quotient of integers an integer.
    pub exact_division: bool,
    /// `**` of integers is `^`, not a float.
    pub integer_power: bool,
    /// `2 ^ -1` is 0.5, not a type error.
    pub negative_power_is_float: bool,
    /// `0.0 / 0` raises `undefined`, not `zero_divisor`.
    pub zero_by_zero_is_undefined: bool,
    /// `0 ** -1` raises `zero_divisor`, not `undefined`.
    pub power_of_zero_divides: bool,
    /// `atan2(0, 0)` raises `undefined`.
    pub atan2_undefined_at_origin: bool,
    /// `floor/1` and its kin refuse an integer.
    pub rounding_needs_float: bool,
    /// `round/1` takes a half away from zero, not upwards.
    pub rounds_half_away: bool,
    /// Of an integer and an equal float, `min/2` and `max/2` give the float.
    pub extreme_prefers_float: bool,
    /// `msb/1`, `lsb/1` and `popcount/1` take any small integer, as 64 bits.
    pub bits_of_word: bool,
    /// Random numbers vary from run to run until they are seeded.
    pub unpredictable_seed: bool,
    /// `random/1` fills all the bits of its float.
    pub fine_random_floats: bool,
    /// `library(clpfd)` takes `/` for `//`.
    pub constraints_have_slash: bool,

    // Terms and text
    /// The name of a list cell.
    pub list_functor: &'static str,
    /// `[]` is not an atom, and differs from `'[]'`.
    pub nil_is_reserved: bool,
    /// In the standard order every float precedes every integer.
    pub floats_before_integers: bool,
    /// `arg/3` tries each position if none is given.
    pub arg_enumerates: bool,
    /// A number will do where the text of an atom is wanted.
    pub numbers_pass_for_atoms: bool,
    /// A list of codes will do for one of characters, and the reverse.
    pub codes_pass_for_chars: bool,
    /// `atom_length/2` measures any text.
    pub atom_length_takes_lists: bool,
    /// `atomic_list_concat/2,3` takes a list of codes or characters as a part.
    pub joins_text_lists: bool,

    // Errors
    /// The second argument of `error/2` is `context(Predicate, _)`.
    pub errors_have_context: bool,
    /// An output argument that could never match is an error, not a failure.
    pub checks_outputs: bool,
    /// An option of no known name is not an error.
    pub ignores_unknown_options: bool,
    /// Clauses for a hook that its Prolog would call, and Ferrolog does not, get a warning.
    pub warns_of_uncalled_hooks: bool,
    /// `length/2` of something that is no list is an error, not a failure.
    pub length_checks_list: bool,
    /// `length(L, L)` fails, and does not run out of memory.
    pub own_length_fails: bool,
    /// `setarg/3` fails on an atomic term.
    pub setarg_fails_on_atomic: bool,
    /// `predicate_property/2` of something that is not callable is an error.
    pub property_checks_head: bool,
    /// `sleep/1` refuses a negative time.
    pub sleep_checks_sign: bool,
    /// A missing or forbidden file is an existence or permission error, not a system error.
    pub classifies_file_errors: bool,
    /// Another system's operator is explained as an extension that is refused.
    pub refuses_extensions: bool,
    /// What looks written for SWI-Prolog gets a note that says so.
    pub hints_at_other_dialect: bool,

    // Streams and the system
    /// A list of codes or characters may name a file to open.
    pub file_names_may_be_lists: bool,
    /// The default is `eof_action(error)`.
    pub reading_past_end_raises: bool,
    /// `current_input` and `current_output` name streams.
    pub current_streams_are_aliases: bool,
    /// `current_input/1` and `current_output/1` take an alias.
    pub current_stream_takes_alias: bool,
    /// `stream_property/2` takes an alias.
    pub stream_property_takes_alias: bool,
    /// `seeing/1` and `telling/1` give the name that was opened, not a stream.
    pub seeing_gives_file_name: bool,
    /// What `line_count/2` gives before any line has passed.
    pub first_line: usize,
    /// `$NAME` in a path is an environment variable.
    pub paths_expand_variables: bool,
    /// `absolute_file_name/2` leaves `user` as it is.
    pub user_is_absolute: bool,
    /// The statistic `real_time` is in seconds since 1970, not milliseconds since the start.
    pub real_time_since_epoch: bool,
    /// The statistic `atoms` is a number, not a pair.
    pub atoms_statistic_is_count: bool,

    // Flags
    /// The value of the flag `dialect`.
    pub dialect_flag: &'static str,
    /// The release of the dialect's own system that the flags `version` and `version_data` give.
    pub system_version: Option<[i64; 3]>,
    /// `max_integer` and `min_integer` are those of 64 bits, not of a tagged word.
    pub max_integer_is_64_bits: bool,
    /// Setting an unknown flag makes it, and asking for one fails.
    pub open_set_of_flags: bool,
    /// A flag may be qualified, and `unknown` belongs to a module.
    pub flags_of_modules: bool,
    /// The flag `argv` may be set.
    pub argv_is_writable: bool,
    /// Flags by which other systems are tuned may be set, to no effect.
    pub accepts_tuning_flags: bool,

    // Loading, modules and the database
    /// When `=>` makes a rule. It is obvious unless the program has declared the operator.
    pub matching_rules: Leniency,
    /// `phrase/2,3` wants lists; otherwise a grammar may thread any state.
    pub phrase_checks_lists: bool,
    /// The terminals and the pushback of a grammar rule may be partial lists.
    pub open_terminals: bool,
    /// Loading a file again removes even the predicates that it no longer defines.
    pub reloading_withdraws_all: bool,
    /// Hooks such as `portray/1` and `term_expansion/2` are multifile without a declaration.
    pub declares_hooks: bool,
    /// Within a goal that is called or asserted, `|` is `;`, so that a cut passes through it.
    pub bar_is_connective: bool,
    /// The flag `double_quotes` lasts until the end of any file, not only of a module.
    pub quotes_end_with_file: bool,
    /// A module starts with the operators of its importer.
    pub modules_inherit_operators: bool,
    /// An import list chooses among operators too.
    pub imports_select_operators: bool,
    /// A meta argument of a predicate in `user` gets its module even when that is `user`.
    pub qualifies_user_goals: bool,
    /// `op/3` takes `Module:Name`, and reading and writing the option `module/1`.
    pub syntax_takes_modules: bool,
    /// `Name//Arity` is a predicate indicator.
    pub nonterminal_indicators: bool,
    /// `clause/2` reads static predicates.
    pub clause_shows_static: bool,
    /// An assert of a computed term may take the name of a built-in that ISO does not have.
    pub asserts_hide_builtins: bool,
    /// Library predicates have the property `built_in`.
    pub libraries_are_built_in: bool,
}

/// An entry of the pest grammar.
#[derive(Clone, Copy)]
pub(crate) enum Tokens {
    Gnu,
    Swi,
    Iso,
}

/// How far a departure from the standard is accepted.
#[derive(Clone, Copy)]
pub enum Leniency {
    Never,
    /// Where the text can mean nothing else.
    WhereObvious,
    Always,
}

/// How `-(1)` is written.
#[derive(Clone, Copy)]
pub enum SignedOperand {
    Spaced,
    Bracketed,
    /// In brackets, as is every infix or postfix operation after the sign.
    BracketedAsAnyOperation,
}
