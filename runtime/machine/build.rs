//! Numbers the names in `atoms.txt`, so that `atom!` is a constant.
//!
//! Each line there is a Rust string literal, in which only `\\` and `\"` are escapes.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // The `ferrolog` command embeds this folder.
    println!("cargo::metadata=folder={}", env::current_dir()?.display());
    println!("cargo::rerun-if-changed=atoms.txt");
    let name = |line: &str| {
        let quoted = line.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let quoted = quoted.ok_or(format!("atoms.txt: `{line}` is not in quotes"))?;
        Ok(quoted.replace("\\\"", "\"").replace("\\\\", "\\"))
    };
    let list = fs::read_to_string("atoms.txt")?;
    let names: BTreeSet<String> = list.lines().map(name).collect::<Result<_, String>>()?;
    // Number 0 is the `'[]'` of the swi dialect, which no text interns to elsewhere.
    let arm = |(name, number)| format!("({name:?}) => {{ $crate::Atom({number}) }};\n");
    let arms: String = names.iter().zip(1..).map(arm).collect();
    let bytes = names.iter().flat_map(|name| name.bytes().chain([0]));
    let bytes = bytes.chain(env!("CARGO_PKG_VERSION").bytes());
    let fingerprint = bytes.fold(0u64, |sum, byte| {
        sum.wrapping_mul(1_000_003) ^ u64::from(byte)
    });
    let table = format!(
        "pub(crate) static NAMES: [&str; {}] = {:?};\n\
         /// Identifies the layout and atom numbering that generated code relies on.\n\
         pub const RUNTIME_FINGERPRINT: u64 = {fingerprint};\n\
         /// The constant for an atom that `atoms.txt` lists; works in patterns too.\n\
         #[macro_export]\n\
         macro_rules! atom {{ {arms} }}\n",
        names.len(),
        Vec::from_iter(&names),
    );
    let output = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(output.join("atoms.rs"), table)?)
}
