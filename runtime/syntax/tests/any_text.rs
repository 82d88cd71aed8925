//! The fuzzer's checks, on seeded mixtures of awkward fragments and on damaged clauses.

mod checks;

/// The texts of each kind, unless `FERROLOG_READER_SEEDS` gives their number.
const SEEDS: u64 = 3000;

const FRAGMENTS: &[&str] = &[
    "a",
    "X",
    "_",
    "0",
    "1",
    "0'",
    "16'",
    "e",
    "1.0",
    ".",
    ". ",
    "\n",
    " ",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    "|",
    "-",
    ":-",
    "=",
    "\\",
    "\\x",
    "'",
    "\"",
    "`",
    "/*",
    "*/",
    "%",
    "é",
    "É",
    "→",
    "‘",
    "\u{a0}",
    "dynamic",
    "&",
    "\r\n",
    "\r",
    "\t",
    "\0",
    "0x",
    "0b",
    "0o",
    "99'",
    "E",
    "e999",
    "Inf",
    "1.5NaN",
    "1_0",
    "9223372036854775808",
    "\\u",
    "\\U",
    "d800",
    "00110000",
    "\\c",
    "\\\n",
    "\\7",
    "''",
    "f(",
    "[]",
    "{}",
    "!",
    ";",
    "\\+",
    "mod",
    "\u{301}",
    "\u{85}",
    "\u{2028}",
    "\u{feff}",
    "℘",
    "😀",
];

const CLAUSES: &[&str] = &[
    "row(12, name, [a,b,[],[1]], f(g(h),3*4-5/6), mod, -7, 'Q r', 2.5, dynamic(x)).\nrow(1,[x|y]).\n",
    "p(X, [a, b | T]) :- \\+ q(X), ( X =< -1.5e3 -> ! ; T = \"é\\n\" ).\n",
    ":- dynamic a/1, 'b c'/2.\ns --> [0'a, 0'\\', 16'ff], { - (1) is - 1 }, `x`.\n",
    "% one\nf(- - a, 1 e, e e, (:-), {}(x), '\\x41\\\\\n').  /* two */ g([](1)).",
];

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 33) as usize % bound
    }

    fn fragment(&mut self) -> String {
        match self.below(24) {
            0 => char::from_u32(self.below(0x3100) as u32)
                .into_iter()
                .collect(),
            _ => FRAGMENTS[self.below(FRAGMENTS.len())].into(),
        }
    }
}

fn check_each(make_text: fn(&mut Random) -> String) {
    let seeds = std::env::var("FERROLOG_READER_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    for seed in 0..seeds {
        let mut random = Random(seed);
        let (settings, text) = (random.below(256) as u8, make_text(&mut random));
        let checked = std::panic::catch_unwind(|| checks::check(settings, &text));
        assert!(checked.is_ok(), "settings {settings}, text {text:?}");
    }
}

#[test]
fn any_text_is_read_or_refused() {
    check_each(|random| (0..random.below(14)).map(|_| random.fragment()).collect());
}

/// Mixtures mostly fail at their second token; these reach the errors within a term.
#[test]
fn a_damaged_clause_is_read_or_refused() {
    check_each(|random| {
        let mut text = CLAUSES[random.below(CLAUSES.len())].to_owned();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.floor_char_boundary(start + random.below(4));
            let fragment = random.fragment().repeat(random.below(3));
            text.replace_range(start..end, &fragment);
        }
        text
    });
}
