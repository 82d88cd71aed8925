//! Numbers every atom that the runtime's sources name, so that `atom!` is a constant.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

/// What stands before a string literal that names an atom.
const INTRODUCERS: [&str; 5] = ["atom!(", "functor!(", " pure ", " effect ", " control "];

/// The Rust text of the sorted name table and of the `atom!` macro.
pub fn table(sources: &Path) -> io::Result<String> {
    let mut names = BTreeSet::new();
    collect(sources, &mut names)?;
    let mut literals = String::new();
    let mut arms = String::new();
    let mut fingerprint: u64 = 0;
    for (index, name) in names.iter().enumerate() {
        literals += &format!("{name:?},\n");
        // Index 0 is the `'[]'` of the swi dialect, which no text interns to elsewhere.
        let number = index + 1;
        arms += &format!("({name:?}) => {{ $crate::machine::Atom({number}) }};\n");
        for byte in name.bytes().chain([0]) {
            fingerprint = fingerprint.wrapping_mul(1_000_003) ^ u64::from(byte);
        }
    }
    Ok(format!(
        "pub(crate) static NAMES: [&str; {}] = [{literals}];\n\
         pub(crate) const FINGERPRINT: u64 = {fingerprint};\n\
         /// The constant for an atom; works in patterns too.\n\
         macro_rules! atom {{ {arms} }}\n",
        names.len()
    ))
}

fn collect(folder: &Path, names: &mut BTreeSet<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, names)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path)?;
            for introducer in INTRODUCERS {
                names.extend(text.split(introducer).skip(1).filter_map(leading_literal));
            }
        }
    }
    Ok(())
}

fn leading_literal(text: &str) -> Option<String> {
    let mut characters = text.trim_start().strip_prefix('"')?.chars();
    let mut name = String::new();
    loop {
        name.push(match characters.next()? {
            '"' => return Some(name),
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                other => other,
            },
            other => other,
        });
    }
}
