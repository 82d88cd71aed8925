//! Writes the runtime's static tables.

mod atoms;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    // The `ferrolog` command embeds this folder.
    println!("cargo::metadata=folder={}", env::current_dir()?.display());
    println!("cargo::rerun-if-changed=src");
    fs::write(output.join("atoms.rs"), atoms::table("src".as_ref())?)
}
