//! Packs the Prolog libraries.

#[path = "../src/codec.rs"]
#[expect(dead_code, reason = "only the runtime decodes")]
mod codec;
#[path = "../src/declarations.rs"]
mod declarations;
mod library;

use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    // The `ferrolog` command embeds this folder.
    println!("cargo::metadata=folder={}", env::current_dir()?.display());
    println!("cargo::rerun-if-changed=library");
    library::pack("library".as_ref(), &output)
}
