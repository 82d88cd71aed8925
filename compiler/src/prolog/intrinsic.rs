//! The built-ins that passes write calls of, or have code of their own for.

use ferrolog_core::builtin::Builtin;

macro_rules! intrinsics {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Intrinsic {
            $($variant,)*
        }

        impl Intrinsic {
            pub fn of(builtin: &Builtin) -> Option<Intrinsic> {
                match builtin.name {
                    $($name => Some(Intrinsic::$variant),)*
                    _ => None,
                }
            }

            pub(super) fn name(self) -> &'static str {
                match self {
                    $(Intrinsic::$variant => $name,)*
                }
            }
        }
    };
}

intrinsics! {
    Arg = "arg",
    Between = "between",
    Call = "call",
    Compare = "compare",
    CopyTerm = "copy_term",
    CopyTermNat = "copy_term_nat",
    ExpectList = "$expect_list",
    Format = "$format",
    Functor = "functor",
    PhraseInput = "$phrase_input",
    Qualify = "$qualify",
    SkipList = "$skip_list",
    Sort = "sort",
    Univ = "=..",
    WithContext = "@",
}

impl Intrinsic {
    pub fn is(self, builtin: &Builtin) -> bool {
        builtin.name == self.name()
    }
}
