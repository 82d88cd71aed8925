//! A program's atoms, as a hash table: a new one moves few others, so a rebuild keeps most code.

/// The places at which a name may be, in the order to try. The same on every platform.
fn places(name: &str, size: usize) -> impl Iterator<Item = usize> + use<> {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = name.bytes().fold(0x811c_9dc5, mix);
    let first = (hash ^ hash >> 15) as usize;
    (0..size).map(move |step| first.wrapping_add(step) & (size - 1))
}

/// Lays out distinct names, none of them empty. The empty name fills the gaps.
pub fn spread<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let size = (names.len() + names.len() / 2).next_power_of_two();
    let mut table = vec![""; size];
    for &name in names {
        if let Some(place) = places(name, size).find(|&it| table[it].is_empty()) {
            table[place] = name;
        }
    }
    table
}

/// The place of a name in such a table.
pub fn place_of(table: &[&str], name: &str) -> Option<usize> {
    let mut taken = places(name, table.len()).take_while(|&it| !table[it].is_empty());
    taken.find(|&it| table[it] == name)
}

#[cfg(test)]
mod tests {
    use super::{place_of, spread};

    #[test]
    fn every_name_is_found_and_a_new_one_moves_few() {
        let names: Vec<String> = (0..1000).map(|it| format!("atom{it}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let (before, after) = (spread(&names[1..]), spread(&names));
        assert!(
            names
                .iter()
                .all(|it| after[place_of(&after, it).unwrap()] == *it)
        );
        assert_eq!(place_of(&before, "atom0"), None);
        assert_eq!(place_of(&[], "a"), None);
        assert!(
            before
                .iter()
                .zip(&after)
                .filter(|(old, new)| old != new)
                .count()
                < 10
        );
    }
}
