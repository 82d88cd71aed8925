//! Finds the name that was probably meant.

/// The candidate that is fewest slips of the finger away, if one is near enough.
pub(super) fn nearest<T>(
    name: &str,
    candidates: impl Iterator<Item = (impl AsRef<str>, T)>,
) -> Option<T> {
    let wanted = normal(name);
    let allowed = match wanted.len() {
        0..=2 => 0,
        3..=6 => 1,
        7..=64 => 2,
        _ => return None,
    };
    let scored = candidates.filter_map(|(candidate, value)| {
        let candidate = candidate.as_ref();
        // A cheap test first, as a program may have thousands of names.
        let is_plausible = candidate != name && candidate.len().abs_diff(name.len()) <= 4;
        let slips = is_plausible.then(|| distance(&wanted, &normal(candidate)))?;
        (slips <= allowed).then_some((slips, value))
    });
    scored
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, value)| value)
}

/// `leftOf` and `left_of` count as one spelling.
fn normal(name: &str) -> Vec<char> {
    let letters = name.chars().filter(|&letter| letter != '_');
    letters.flat_map(char::to_lowercase).collect()
}

/// How many letters must be added, dropped, changed or swapped with a neighbour.
fn distance(left: &[char], right: &[char]) -> usize {
    let mut rows = vec![Vec::from_iter(0..=right.len())];
    for (i, letter) in left.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, other) in right.iter().enumerate() {
            let changed = rows[i][j] + usize::from(letter != other);
            let mut least = changed.min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && *letter == right[j - 1] && left[i - 1] == *other {
                least = least.min(rows[i - 1][j - 1] + 1);
            }
            row.push(least);
        }
        rows.push(row);
    }
    rows[left.len()][right.len()]
}

#[cfg(test)]
mod tests {
    fn nearest(name: &str) -> Option<&'static str> {
        let names = ["parent", "left_of", "go", "grandparent"];
        super::nearest(name, names.into_iter().map(|name| (name, name)))
    }

    #[test]
    fn longer_names_allow_more_slips() {
        assert_eq!(nearest("praent"), Some("parent"));
        assert_eq!(nearest("leftOf"), Some("left_of"));
        assert_eq!(nearest("granparnt"), Some("grandparent"));
        assert_eq!(nearest("do"), None);
        assert_eq!(nearest("patient"), Some("parent"));
        assert_eq!(nearest("sibling"), None);
    }
}
