//! Variables, terms and arithmetic expressions.

use super::{Flavour, Generator, Signature, Sort, Variable, compound};

/// Around the limits of exact floats, of small integers and of machine words.
pub const LARGE: [&str; 7] = [
    "9007199254740993",
    "576460752303423488",
    "1152921504606846975",
    "-1152921504606846976",
    "1152921504606846976",
    "9223372036854775807",
    "-36893488147419103232",
];
pub const FLOATS: [&str; 8] = [
    "0.0", "-0.0", "0.5", "1.0", "2.0", "-1.5", "3.25", "1.0e308",
];

impl Generator {
    pub(super) fn data_sort(&mut self) -> Sort {
        use Sort::{Atom, List, Node, Number};
        self.pick(&[Number, Number, Number, Number, Atom, Node, List, List])
    }

    /// A variable that no goal may use yet.
    pub(super) fn unused(&mut self, sort: Sort) -> Variable {
        self.variable_count += 1;
        let letter = ["N", "A", "T", "L", "B", "K", "C"][sort as usize];
        Variable {
            name: format!("{letter}{}", self.variable_count),
            sort,
        }
    }

    pub(super) fn fresh(&mut self, sort: Sort) -> String {
        let variable = self.unused(sort);
        self.scope.variables.push(variable.clone());
        variable.name
    }

    /// The variable for a goal's result: one that the branch owes, or a new one.
    pub(super) fn result(&mut self, sort: Sort) -> String {
        let pending = &self.scope.pending;
        match pending.iter().position(|variable| variable.sort == sort) {
            Some(position) if self.chance(70) => {
                let variable = self.scope.pending.remove(position);
                self.scope.variables.push(variable.clone());
                variable.name
            }
            _ => self.fresh(sort),
        }
    }

    /// An output argument: mostly a variable, but also a pattern, or a value to agree with.
    pub(super) fn output(&mut self, sort: Sort) -> String {
        match self.random.u32(..14) {
            0 => self.value(sort),
            1 => self.pattern(sort),
            _ => self.result(sort),
        }
    }

    /// A variable in scope; recent ones are likelier.
    pub(super) fn known(&mut self, sort: Sort) -> Option<String> {
        let variables = self.scope.variables.iter();
        let names: Vec<&String> = variables
            .filter(|variable| variable.sort == sort)
            .map(|variable| &variable.name)
            .collect();
        let last = names.len().checked_sub(1)?;
        let position = self.random.usize(..=last).max(self.random.usize(..=last));
        Some(names[position].clone())
    }

    pub(super) fn value(&mut self, sort: Sort) -> String {
        if matches!(sort, Sort::Number | Sort::Atom | Sort::Node) && self.chance(self.openness) {
            return self.fresh(sort);
        }
        match self.known(sort) {
            Some(name) if self.chance(80) => name,
            _ => self.construction(sort),
        }
    }

    /// A value that is not a variable.
    pub(super) fn construction(&mut self, sort: Sort) -> String {
        match sort {
            Sort::Number => self.number(),
            Sort::Atom => self.pick(&["a", "a", "b", "b", "c", "[]"]).to_owned(),
            Sort::Node => match self.random.u32(..5) {
                0 => "leaf".to_owned(),
                1 => format!("g({})", self.value(Sort::Atom)),
                _ => compound("f", &[Sort::Number; 2].map(|sort| self.value(sort))),
            },
            Sort::List | Sort::Bag => match self.known(sort) {
                Some(tail) if self.chance(50) => format!("[{}|{tail}]", self.value(Sort::Number)),
                _ => self.short_list(),
            },
            Sort::Counter => self.random.u32(..4).to_string(),
            Sort::Closure => self.closure(),
        }
    }

    pub(super) fn short_list(&mut self) -> String {
        let shortest = if self.chance(20) { 0 } else { 2 };
        let element = |this: &mut Self| {
            if this.chance(40) {
                this.value(Sort::Number)
            } else {
                this.number()
            }
        };
        format!("[{}]", self.several(shortest..=4, element).join(", "))
    }

    pub(super) fn number(&mut self) -> String {
        if self.flavour == Flavour::Floats && self.chance(30) {
            self.pick(&FLOATS).to_owned()
        } else if self.is_extended() && self.chance(3) {
            self.pick(&LARGE).to_owned()
        } else {
            self.pick(&[-2, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 7])
                .to_string()
        }
    }

    /// A term that takes a value apart.
    pub(super) fn pattern(&mut self, sort: Sort) -> String {
        match (sort, self.random.u32(..5)) {
            (Sort::Node, 0) => "leaf".to_owned(),
            (Sort::Node, 1) => format!("g({})", self.parameter(Sort::Atom)),
            (Sort::Node, _) => compound("f", &[Sort::Number; 2].map(|sort| self.parameter(sort))),
            (Sort::List | Sort::Bag, 0) => "[]".to_owned(),
            (Sort::List | Sort::Bag, _) => {
                let heads = self.several(1..=2, |this| this.parameter(Sort::Number));
                format!("[{}|{}]", heads.join(", "), self.fresh(sort))
            }
            (Sort::Closure, _) => self.fresh(sort),
            _ => self.construction(sort),
        }
    }

    /// An input in a clause's head.
    pub(super) fn parameter(&mut self, sort: Sort) -> String {
        let patterns = if sort == Sort::Number { 12 } else { 40 };
        match self.known(sort) {
            Some(name) if sort != Sort::Closure && self.chance(7) => name,
            _ if self.chance(patterns) => self.pattern(sort),
            _ => self.fresh(sort),
        }
    }

    pub(super) fn closure(&mut self) -> String {
        let fits = |target: &&Signature| {
            target.inputs.last() == Some(&Sort::Number)
                && target.outputs == [Sort::Number]
                && target.answers <= 4
                && !target.inputs.contains(&Sort::Closure)
                && (target.is_pure || !self.is_pure)
        };
        let targets: Vec<Signature> = self.predicates.iter().filter(fits).cloned().collect();
        match self.pick_if_any(&targets) {
            Some(target) if self.chance(90) => {
                let given = &target.inputs[..target.inputs.len() - 1];
                let given: Vec<String> = given.iter().map(|&sort| self.value(sort)).collect();
                compound(&target.name, &given)
            }
            _ => "(=)".to_owned(),
        }
    }

    /// Values grow only by constant factors, so that no recursion makes them huge.
    pub(super) fn expression(&mut self, depth: u32) -> String {
        if depth == 0 || self.chance(15) {
            let operand = match self.known(Sort::Number) {
                Some(name) if self.chance(75) => name,
                _ => self.known(Sort::Counter).unwrap_or_else(|| self.number()),
            };
            return if operand.starts_with('-') {
                format!("({operand})")
            } else {
                operand
            };
        }
        let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
        let small = self.random.u32(2..5);
        if self.flavour == Flavour::Floats && self.chance(70) {
            return match self.random.u32(..10) {
                0 | 1 => format!("({left} + {right})"),
                2 => format!("({left} - {right})"),
                3 => format!("({left} * ({}))", self.number()),
                4 => format!("({left} / {right})"),
                5 => format!("({left} ** 2 / 7.0)"),
                6 => compound(self.pick(&["min", "max", "atan2"]), &[left, right]),
                7 => compound(self.pick(&["truncate", "round", "floor"]), &[left]),
                _ => compound(self.pick(&["float", "sqrt", "abs", "sign", "-"]), &[left]),
            };
        }
        match self.random.u32(..14) {
            0..=2 => format!("({left} + {right})"),
            3 | 4 => format!("({left} - {right})"),
            5 => format!("(({left} mod 97) * ({right} rem 89))"),
            6 => format!(
                "({left} {} {small})",
                self.pick(&["mod", "//", "rem", ">>"])
            ),
            7 => format!("({left} {} {right})", self.pick(&["mod", "//", "div"])),
            8 => format!("({left} {} {right})", self.pick(&["/\\", "\\/"])),
            9 => compound(self.pick(&["min", "max", "xor"]), &[left, right]),
            10 => compound(self.pick(&["abs", "sign", "-", "\\"]), &[left]),
            11 if self.is_extended() => {
                let growth = self.pick(&["* 4294967296", "<< 58", "* 3", "<< 1"]);
                format!("({left} {growth})")
            }
            _ => format!("({left} + 1)"),
        }
    }
}
