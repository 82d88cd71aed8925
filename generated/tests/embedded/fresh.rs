//! `rust/` holds what the compiler generates today.

use std::{env, fs};

#[test]
fn the_readable_rust_is_fresh() {
    for name in ["bourree", "family", "hexagon"] {
        let generated = fs::read_to_string(format!("{}/{name}.rs", env!("OUT_DIR"))).unwrap();
        let path = format!("rust/{name}.rs");
        if env::var_os("FERROLOG_REWRITE").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(&path).is_ok_and(|kept| kept == generated),
            "{path} is stale: run this test with FERROLOG_REWRITE=1"
        );
    }
}
