//! Tells the `ferrolog` command, which embeds this crate, where it lies.

fn main() -> std::io::Result<()> {
    println!(
        "cargo::metadata=folder={}",
        std::env::current_dir()?.display()
    );
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
