//! Run from `runtime/syntax` with `cargo +nightly fuzz run reader`.

#![no_main]

#[path = "../../tests/checks/mod.rs"]
mod checks;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [settings, text @ ..] = data {
        checks::check(*settings, &String::from_utf8_lossy(text));
    }
});
