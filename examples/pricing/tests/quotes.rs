//! The quotes for the sample customers.

use std::process::Command;

#[test]
fn each_customer_gets_its_price_or_a_refusal() {
    let mut pricing = Command::new(env!("CARGO_BIN_EXE_pricing"));
    let output = pricing.arg("1000").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let expected = include_str!("quotes.txt");
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}
