//! The mode of an argument: how a specialised version takes it.

use std::fmt;

use super::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// A variable that occurs nowhere else, and so can be a return value.
    Output,
    /// An input that is probably ground.
    Ground,
    /// An input that is probably bound, in a call that may hold variables. Such calls share versions.
    Partial,
    /// An input that is probably unbound.
    Open,
    /// An atom or a structure that is never built: a closure, or a pattern with outputs in it.
    Shape(Name, Vec<Mode>),
}

impl Mode {
    /// The inputs and outputs in some modes, from the left.
    pub fn leaves(modes: &[Mode]) -> Vec<&Mode> {
        modes
            .iter()
            .flat_map(|mode| {
                if let Mode::Shape(_, parts) = mode {
                    Mode::leaves(parts)
                } else {
                    vec![mode]
                }
            })
            .collect()
    }

    pub fn allow_variables(&mut self) {
        match self {
            Mode::Ground => *self = Mode::Partial,
            Mode::Shape(_, parts) => parts.iter_mut().for_each(Mode::allow_variables),
            _ => {}
        }
    }

    /// The mode that serves the calls of two flat ones.
    pub fn widened(&self, other: &Mode) -> Mode {
        match (self, other) {
            _ if self == other => self.clone(),
            (Mode::Ground | Mode::Partial, Mode::Ground | Mode::Partial) => Mode::Partial,
            _ => Mode::Open,
        }
    }

    pub fn list(modes: &[Mode]) -> String {
        modes
            .iter()
            .map(Mode::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mode::Output => formatter.write_str("-"),
            Mode::Ground => formatter.write_str("+"),
            Mode::Partial => formatter.write_str("+?"),
            Mode::Open => formatter.write_str("?"),
            Mode::Shape(Name::Cons, cell) => write!(formatter, "[{}|{}]", cell[0], cell[1]),
            Mode::Shape(name, parts) if parts.is_empty() => name.fmt(formatter),
            Mode::Shape(name, parts) => write!(formatter, "{name}({})", Mode::list(parts)),
        }
    }
}
