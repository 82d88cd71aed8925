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

            pub fn name(self) -> &'static str {
                match self {
                    $(Intrinsic::$variant => $name,)*
                }
            }
        }
    };
}

intrinsics! {
    AddToSum = "$add_to_sum",
    Arg = "arg",
    Between = "between",
    Call = "call",
    Clause = "clause",
    CloseBag = "$close_bag",
    CloseSum = "$close_sum",
    Compare = "compare",
    CopyTerm = "copy_term",
    CopyTermNat = "copy_term_nat",
    ExitGuard = "$exit_guard",
    ExpectList = "$expect_list",
    Format = "$format",
    Functor = "functor",
    Gather = "$gather",
    GetBacktrackable = "b_getval",
    GetFlag = "get_flag",
    GetGlobal = "nb_getval",
    Guard = "$guard",
    Is = "is",
    OpenBag = "$open_bag",
    OpenSum = "$open_sum",
    PhraseInput = "$phrase_input",
    PlainGoals = "$plain_goals",
    Qualify = "$qualify",
    Retract = "retract",
    SetFlag = "set_flag",
    SetGlobal = "nb_setval",
    SkipList = "$count_cells",
    Sort = "sort",
    Throw = "throw",
    Univ = "=..",
    WithContext = "@",
    Witness = "$witness",
}

impl Intrinsic {
    pub fn is(self, builtin: &Builtin) -> bool {
        builtin.name == self.name()
    }
}
