//! The atoms that Rust code may name, numbered by the build script.

include!(concat!(env!("OUT_DIR"), "/atoms.rs"));

/// The constant for a name and an arity; works in patterns too.
#[macro_export]
macro_rules! functor {
    ($name:tt, $arity:tt) => {
        $crate::Functor {
            name: atom!($name),
            arity: $arity,
        }
    };
}
