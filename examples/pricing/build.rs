//! Compiles the shop's rules.

fn main() -> Result<(), ferrolog_compiler::Error> {
    ferrolog_compiler::Build::new()
        .file("prolog/shop.pl")
        .dialect(ferrolog_compiler::Dialect::Swi)
        .export("quote(+atom, +int, -int)")
        .compile("shop")
}
