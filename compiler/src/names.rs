//! Prolog names as Rust identifiers.

/// Identifiers that a local may not take: keywords, and what generated code itself uses.
const RESERVED: &str = "abstract answer as async await awaited become blame box break cold_path compiled const continuation \
    continuation_with_cuts continue crate do dyn else enter_catch enum extern false final fn for gen if impl in let loop m \
    macro match miss mod move mut order_atom override priv pub ref return self static struct super trait true try type typeof \
    unsafe unsized use virtual where while yield";

const SYMBOLS: [(char, &str); 22] = [
    ('+', "plus"),
    ('-', "minus"),
    ('*', "star"),
    ('/', "slash"),
    ('\\', "backslash"),
    ('^', "caret"),
    ('<', "less"),
    ('>', "greater"),
    ('=', "equals"),
    ('~', "tilde"),
    (':', "colon"),
    ('.', "dot"),
    ('?', "query"),
    ('@', "at"),
    ('#', "hash"),
    ('&', "and"),
    ('!', "cut"),
    (';', "or"),
    (',', "comma"),
    ('|', "bar"),
    ('{', "braces"),
    ('[', "brackets"),
];
const LONGEST: usize = 48;

/// A name in snake case, of ASCII letters and digits, that starts with a letter. Different
/// names may give the same one.
pub fn identifier(name: &str) -> String {
    let has_words = name.contains(|character: char| character.is_ascii_alphanumeric());
    let mut words = vec![String::new()];
    let mut after_lower_case = false;
    for character in name.chars().take(LONGEST) {
        if !character.is_ascii_alphanumeric()
            || (character.is_ascii_uppercase() && after_lower_case)
        {
            words.extend(
                SYMBOLS
                    .iter()
                    .find(|(symbol, _)| *symbol == character && !has_words)
                    .map(|(_, word)| (*word).to_owned()),
            );
            words.push(String::new());
        }
        if let Some(word) = words
            .last_mut()
            .filter(|_| character.is_ascii_alphanumeric())
        {
            word.push(character.to_ascii_lowercase());
        }
        after_lower_case = character.is_ascii_lowercase();
    }
    words.retain(|word| !word.is_empty());
    let joined = words.join("_");
    if joined.starts_with(|character: char| character.is_ascii_alphabetic()) {
        joined
    } else {
        format!("x{joined}")
    }
}

/// The name of a local. It never ends in `_` and digits, which are left for telling namesakes apart.
pub fn local_name(hint: &str) -> String {
    let mut name = identifier(hint);
    while let Some((stem, digits)) = name
        .rsplit_once('_')
        .filter(|(_, last)| last.bytes().all(|byte| byte.is_ascii_digit()))
    {
        name = format!("{stem}{digits}");
    }
    if RESERVED.split_whitespace().any(|word| word == name) {
        name + "_term"
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::{identifier, local_name};

    #[test]
    fn names_become_snake_case() {
        assert_eq!(identifier("LeaderTricks"), "leader_tricks");
        assert_eq!(identifier("listE2F"), "list_e2f");
        assert_eq!(identifier("lists:append"), "lists_append");
        assert_eq!(identifier("=<"), "equals_less");
        assert_eq!(identifier("東京"), "x");
        assert_eq!(identifier("1st"), "x1st");
    }

    #[test]
    fn locals_avoid_keywords_and_numbered_namesakes() {
        assert_eq!(local_name("Type"), "type_term");
        assert_eq!(local_name("M"), "m_term");
        assert_eq!(local_name("X_2"), "x2");
    }
}
