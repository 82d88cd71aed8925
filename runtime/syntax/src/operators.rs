//! The operator table: static data for each dialect, under an overlay of what `op/3` changed.

use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use crate::Dialect;

/// Where an operator stands. A name may have one definition for each place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// The second argument of `op/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Specifier {
    Xfx,
    Xfy,
    Yfx,
    Fy,
    Fx,
    Xf,
    Yf,
}

impl Specifier {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Xfx => "xfx",
            Self::Xfy => "xfy",
            Self::Yfx => "yfx",
            Self::Fy => "fy",
            Self::Fx => "fx",
            Self::Xf => "xf",
            Self::Yf => "yf",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};
        [Xfx, Xfy, Yfx, Fy, Fx, Xf, Yf]
            .into_iter()
            .find(|specifier| specifier.name() == name)
    }

    pub const fn fixity(self) -> Fixity {
        match self {
            Self::Xfx | Self::Xfy | Self::Yfx => Fixity::Infix,
            Self::Fy | Self::Fx => Fixity::Prefix,
            Self::Xf | Self::Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operator {
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority of the operand on its left.
    pub const fn left_priority(self) -> u16 {
        match self.specifier {
            Specifier::Yfx | Specifier::Yf => self.priority,
            _ => self.priority.saturating_sub(1),
        }
    }

    /// The highest priority of the operand on its right.
    pub const fn right_priority(self) -> u16 {
        match self.specifier {
            Specifier::Xfy | Specifier::Fy => self.priority,
            _ => self.priority.saturating_sub(1),
        }
    }
}

/// Why `op/3` refuses a definition (ISO 8.14.3.3 and Corrigendum 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorError {
    /// `domain_error(operator_priority, Priority)`.
    Priority,
    /// `permission_error(modify, operator, Name)`: the comma is fixed.
    Modify,
    /// `permission_error(create, operator, Name)`: `[]`, `{}`, a `|` that is not infix above
    /// 1000, or a name that would be both infix and postfix.
    Create,
}

/// A fixed set of operators, as a list and as a compiled search.
pub(crate) struct Table {
    rows: &'static [(Operator, &'static [&'static str])],
    find: fn(&str, Fixity) -> Option<Operator>,
    has: fn(&str) -> bool,
}

macro_rules! table {
    ($($priority:literal $specifier:ident: $($name:literal)+;)*) => {
        Table {
            rows: &[$((
                Operator { priority: $priority, specifier: Specifier::$specifier },
                &[$($name),+],
            )),*],
            find: |name, fixity| match name {
                $($($name)|+ if fixity == Specifier::$specifier.fixity() => {
                    Some(Operator { priority: $priority, specifier: Specifier::$specifier })
                })*
                _ => None,
            },
            has: |name| $($(name == $name)||+)||*,
        }
    };
}

pub(crate) const STANDARD: Table = table! {
    1200 Xfx: ":-" "-->";
    1200 Fx: ":-" "?-";
    1105 Xfy: "|";
    1100 Xfy: ";";
    1050 Xfy: "->";
    1000 Xfy: ",";
    900 Fy: "\\+";
    700 Xfx: "=" "\\=" "==" "\\==" "@<" "@>" "@=<" "@>=" "=.." "is" "=:=" "=\\=" "<" ">" "=<" ">=";
    600 Xfy: ":";
    500 Yfx: "+" "-" "/\\" "\\/";
    400 Yfx: "*" "/" "//" "rem" "mod" "div" "<<" ">>";
    200 Xfx: "**";
    200 Xfy: "^";
    200 Fy: "-" "+" "\\";
};

pub(crate) const GNU: Table = table! {
    1050 Xfy: "*->";
    750 Xfy: "#<=>" "#\\<=>";
    740 Xfy: "#==>" "#\\==>";
    730 Xfy: "##";
    730 Yfx: "#\\/" "#\\\\/";
    720 Yfx: "#/\\" "#\\/\\";
    710 Fy: "#\\";
    700 Xfx: "#=" "#\\=" "#<" "#=<" "#>" "#>=" "#=#" "#\\=#" "#<#" "#=<#" "#>#" "#>=#";
};

pub(crate) const SWI: Table = table! {
    1200 Xfx: "=>";
    1150 Fx: "dynamic" "discontiguous" "initialization" "meta_predicate" "module_transparent"
        "multifile" "public" "table" "thread_initialization" "thread_local" "volatile";
    1050 Xfy: "*->";
    800 Xfx: ":=";
    700 Xfx: "=@=" "\\=@=" "as" ":<" ">:<";
    400 Yfx: "rdiv" "xor";
    1 Fx: "$";
};

/// The operators in force. Making a table allocates nothing.
#[derive(Clone, Debug)]
pub struct Operators {
    dialect: Dialect,
    /// Indexed by [`Fixity`]. Priority 0 hides a predefined operator.
    overlay: FxHashMap<SmolStr, [Option<Operator>; 3]>,
}

impl Operators {
    pub const fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            overlay: FxHashMap::with_hasher(FxBuildHasher),
        }
    }

    pub(crate) fn set_dialect(&mut self, dialect: Dialect) {
        self.dialect = dialect;
    }

    fn tables(&self) -> &'static [Table] {
        self.dialect.choices().operators
    }

    fn changed(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        self.overlay.get(name)?[fixity as usize]
    }

    pub fn get(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        match self.changed(name, fixity) {
            Some(operator) => Some(operator).filter(|operator| operator.priority > 0),
            None => (self.tables().iter()).find_map(|table| (table.find)(name, fixity)),
        }
    }

    pub fn prefix(&self, name: &str) -> Option<Operator> {
        self.get(name, Fixity::Prefix)
    }

    pub fn infix(&self, name: &str) -> Option<Operator> {
        self.get(name, Fixity::Infix)
    }

    pub fn postfix(&self, name: &str) -> Option<Operator> {
        self.get(name, Fixity::Postfix)
    }

    /// False for most names: those that are no operator, not even a tolerated one.
    pub(crate) fn may_have(&self, name: &str) -> bool {
        let tolerated = self.dialect.choices().tolerated_operators.as_ref();
        let mut tables = self.tables().iter().chain(tolerated);
        tables.any(|table| (table.has)(name)) || self.overlay.contains_key(name)
    }

    pub fn is_operator(&self, name: &str) -> bool {
        let fixities = [Fixity::Infix, Fixity::Prefix, Fixity::Postfix];
        self.may_have(name) && fixities.iter().any(|&it| self.get(name, it).is_some())
    }

    /// An operator of SWI-Prolog that the `gnu` dialect reads where the text has no other
    /// meaning. It is not in the table, so `on(a, table)` and `a-table` read and print as
    /// GNU Prolog has them.
    pub(crate) fn tolerated(&self, name: &str, fixity: Fixity) -> Option<Operator> {
        let table = self.dialect.choices().tolerated_operators.as_ref()?;
        let applies = !self.overlay.contains_key(name);
        (table.find)(name, fixity).filter(|_| applies && name != "$")
    }

    /// Whether [`define`](Self::define) would succeed.
    pub fn check(
        &self,
        priority: u16,
        specifier: Specifier,
        name: &str,
    ) -> Result<(), OperatorError> {
        let fixity = specifier.fixity();
        let clashes = match fixity {
            Fixity::Prefix => false,
            _ if priority == 0 || self.dialect.choices().infix_may_be_postfix => false,
            Fixity::Infix => self.postfix(name).is_some(),
            Fixity::Postfix => self.infix(name).is_some(),
        };
        match name {
            _ if priority > 1200 => Err(OperatorError::Priority),
            "," => Err(OperatorError::Modify),
            "[]" | "{}" => Err(OperatorError::Create),
            "|" if fixity != Fixity::Infix || (1..=1000).contains(&priority) => {
                Err(OperatorError::Create)
            }
            _ if clashes => Err(OperatorError::Create),
            _ => Ok(()),
        }
    }

    /// `op/3` for one name. Priority 0 removes the operator.
    pub fn define(
        &mut self,
        priority: u16,
        specifier: Specifier,
        name: &str,
    ) -> Result<(), OperatorError> {
        self.check(priority, specifier, name)?;
        let definitions = self.overlay.entry(name.into()).or_default();
        definitions[specifier.fixity() as usize] = Some(Operator {
            priority,
            specifier,
        });
        Ok(())
    }

    /// Every operator in force.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Operator)> {
        let rows = self.tables().iter().flat_map(|table| table.rows);
        rows.flat_map(|(operator, names)| names.iter().map(|name| (*name, *operator)))
            .filter(|(name, operator)| self.changed(name, operator.specifier.fixity()).is_none())
            .chain(self.changes().filter(|(_, operator)| operator.priority > 0))
    }

    /// What [`define`](Self::define) has done, by name, with removals as priority 0.
    pub fn changes(&self) -> impl Iterator<Item = (&str, Operator)> {
        let mut changed = Vec::from_iter(&self.overlay);
        changed.sort_unstable_by_key(|it| it.0);
        changed.into_iter().flat_map(|(name, definitions)| {
            definitions
                .iter()
                .flatten()
                .map(|operator| (&**name, *operator))
        })
    }
}
