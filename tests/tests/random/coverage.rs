//! The trace that each specialisation leaves in generated Rust.

use std::collections::BTreeMap;

const TRACES: [(&str, &str); 25] = [
    ("single-answer functions", "`: at most one answer"),
    ("first-answer versions", "`: first answer only"),
    ("searches", "`: any number of answers"),
    ("inlined generators", "answer: &mut impl FnMut"),
    ("unboxed integers", "+int"),
    ("holes", ".filled("),
    ("deferred copying", ".copy_cells("),
    ("scans", ".skip_others("),
    ("sieves", ".lets_through("),
    ("wagers", "unless it comes to a side effect"),
    ("tables by a key", "TABLE.matching("),
    ("tables by a key that may be unbound", "TABLE.possible("),
    ("whole tables", "TABLE.rows("),
    ("dynamic facts", ".facts("),
    ("ranges", ".up_to("),
    ("known closures", "map_loop'(+, -, p"),
    ("lambdas", "lambda1'("),
    ("dispatchers", "`'$call'("),
    ("findall", ".gathered("),
    ("sums", "let total"),
    ("cuts out of closures", "has_cut"),
    ("choices that go on in a closure", "let mut rest"),
    ("single-answer entries", ".attempt("),
    ("search entries", ".hand_over("),
    ("unboxed floats", ".finite("),
];

/// How often each specialisation occurs.
pub fn count(rust: &str) -> BTreeMap<&'static str, usize> {
    // Line breaks fall anywhere.
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let rust = squeezed(rust);
    let count = |(name, trace)| (name, rust.matches(&squeezed(trace)).count());
    TRACES.into_iter().map(count).collect()
}
