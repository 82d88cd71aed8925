//! Tells the `ferrolog` command, which embeds this crate's sources, where they are.

fn main() -> std::io::Result<()> {
    let folder = std::env::current_dir()?;
    println!("cargo::metadata=folder={}", folder.display());
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
