//! The report on the sample students.

use std::process::Command;

#[test]
fn each_request_is_judged_in_order() {
    let mut registrar = Command::new(env!("CARGO_BIN_EXE_registrar"));
    let output = registrar.arg("data/students.toml").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "Amara O'Neil: enrolled
Bao Nguyễn: refused
  algorithms needs data_structures
  algorithms needs discrete_maths
  there is no course knitting
  ready for: discrete_maths, ethics, architecture
Carmen Ruiz: refused
  architecture and languages clash on wednesday
  11 units are more than the 8 allowed
  ready for: ethics, architecture, algorithms, languages
Dmitri Volkov: refused
  ethics is passed already
  ready for: programming, discrete_maths
"
    );
}
