//! Compiles the catalogue and the rules of enrolment.

fn main() -> Result<(), ferrolog_compiler::Error> {
    ferrolog_compiler::Build::new()
        .files(["prolog/catalogue.pl", "prolog/enrolment.pl"])
        .export("obstacle(+atom, -term)")
        .export("open_to(+atom, -list(atom))")
        .compile("enrolment")
}
