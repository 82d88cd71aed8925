//! Writes the runtime's static tables.

mod atoms;
#[path = "../src/loader/codec.rs"]
#[expect(dead_code, reason = "only the runtime decodes")]
mod codec;
#[path = "../src/loader/declarations.rs"]
mod declarations;
mod library;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    // The `ferrolog` command embeds this folder.
    println!("cargo::metadata=folder={}", env::current_dir()?.display());
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=library");
    library::pack("library".as_ref(), &output)?;
    fs::write(output.join("atoms.rs"), atoms::table("src".as_ref())?)
}
