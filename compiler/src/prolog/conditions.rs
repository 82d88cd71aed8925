//! What comparisons and type tests ask.

use std::cmp::Ordering;

use super::Key;

/// The orders for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Less,
    Equal,
    Greater,
    NotLess,
    NotEqual,
    NotGreater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Var,
    Nonvar,
    Atom,
    Integer,
    Float,
    Number,
    Atomic,
    Compound,
    Callable,
}

impl Comparator {
    /// Each relation, with its arithmetic name and its name in the standard order.
    pub const NAMES: [(Comparator, &str, &str); 6] = [
        (Comparator::Less, "<", "@<"),
        (Comparator::Equal, "=:=", "=="),
        (Comparator::Greater, ">", "@>"),
        (Comparator::NotLess, ">=", "@>="),
        (Comparator::NotEqual, "=\\=", "\\=="),
        (Comparator::NotGreater, "=<", "@=<"),
    ];

    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Comparator::Less => order.is_lt(),
            Comparator::Equal => order.is_eq(),
            Comparator::Greater => order.is_gt(),
            Comparator::NotLess => order.is_ge(),
            Comparator::NotEqual => order.is_ne(),
            Comparator::NotGreater => order.is_le(),
        }
    }

    pub fn arithmetic_name(self) -> &'static str {
        Comparator::NAMES[self as usize].1
    }

    pub fn order_name(self) -> &'static str {
        Comparator::NAMES[self as usize].2
    }
}

impl TypeTest {
    pub const NAMES: [(TypeTest, &str); 9] = [
        (TypeTest::Var, "var"),
        (TypeTest::Nonvar, "nonvar"),
        (TypeTest::Atom, "atom"),
        (TypeTest::Integer, "integer"),
        (TypeTest::Float, "float"),
        (TypeTest::Number, "number"),
        (TypeTest::Atomic, "atomic"),
        (TypeTest::Compound, "compound"),
        (TypeTest::Callable, "callable"),
    ];

    pub fn name(self) -> &'static str {
        TypeTest::NAMES[self as usize].1
    }

    /// The kinds of term that pass, a bit each: variable, atom, integer, float, string, compound,
    /// ratio.
    pub fn kinds(self) -> u8 {
        match self {
            TypeTest::Var => 0b000001,
            TypeTest::Nonvar => 0b1111110,
            TypeTest::Atom => 0b000010,
            TypeTest::Integer => 0b000100,
            TypeTest::Float => 0b001000,
            TypeTest::Number => 0b1001100,
            TypeTest::Atomic => 0b1011110,
            TypeTest::Compound => 0b100000,
            TypeTest::Callable => 0b100010,
        }
    }

    /// The kinds, as for [`TypeTest::kinds`], that a term with this key may be.
    pub fn kinds_of(key: &Key) -> u8 {
        match key {
            Key::Int(_) => TypeTest::Integer.kinds(),
            Key::Functor(_, 0) => TypeTest::Atom.kinds(),
            Key::Functor(..) => TypeTest::Compound.kinds(),
            Key::Other => TypeTest::Atomic.kinds() & !TypeTest::Atom.kinds(),
        }
    }
}
