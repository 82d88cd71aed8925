//! The atoms that the runtime's sources name, numbered by the build script.

include!(concat!(env!("OUT_DIR"), "/atoms.rs"));

/// The constant for a name and an arity; works in patterns too.
macro_rules! functor {
    ($name:tt, $arity:tt) => {
        $crate::machine::Functor {
            name: atom!($name),
            arity: $arity,
        }
    };
}
