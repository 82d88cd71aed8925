//! The fuzzer's checks, on seeded mixtures of awkward fragments.

mod checks;

const FRAGMENTS: [&str; 40] = [
    "a", "X", "_", "0", "1", "0'", "16'", "e", "1.0", ".", ". ", "\n", " ", "(", ")", "[", "]",
    "{", "}", ",", "|", "-", ":-", "=", "\\", "\\x", "'", "\"", "`", "/*", "*/", "%", "é", "É",
    "→", "‘", "\u{a0}", "dynamic", "&", "\r\n",
];

#[test]
fn any_text_is_read_or_refused() {
    let mut state: u64 = 1;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..4000 {
        let text: String = (0..below(12))
            .map(|_| FRAGMENTS[below(FRAGMENTS.len())])
            .collect();
        checks::check(below(256) as u8, &text);
    }
}
