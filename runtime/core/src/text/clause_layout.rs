//! The layout of `portray_clause/1`: a goal to a line, with control constructs indented.

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Machine, Outcome, Term};
use ferrolog_syntax::is_graphic;

use super::cycles::cycle_entries;
use super::writer::{Abandoned, Spacing, WriteOptions, Writer};
use crate::text::{lettered_variables, term_to_text};

/// Indentation stops growing here, so that deep nesting takes linear space.
const WIDEST_INDENT: usize = 200;

enum Task {
    /// A body at an indentation, in spaces beyond the clause's own.
    Body(Term, usize),
    /// The branches of a disjunction or an if-then-else, within its brackets.
    Branches(Term, usize),
    Line(usize),
    Text(&'static str),
}

struct Layout<'a> {
    machine: &'a Machine,
    writer: Writer<'a>,
    tasks: Vec<Task>,
    is_columnar: bool,
}

/// A clause as `listing/1` shows it, with its full stop and newline.
pub fn clause_text(machine: &mut Machine, clause: Term) -> Outcome<String> {
    clause_text_with_names(machine, clause, Vec::new())
}

/// The same, where some variables have names already.
pub fn clause_text_with_names(
    machine: &mut Machine,
    clause: Term,
    mut names: Vec<(Term, String)>,
) -> Outcome<String> {
    let clause = machine.heap.deref(clause);
    let given = names.clone();
    for (variable, mut letter) in lettered_variables(machine, clause)? {
        if given.iter().all(|(named, _)| *named != variable) {
            while given.iter().any(|(_, name)| *name == letter) {
                letter.push('_');
            }
            names.push((variable, letter));
        }
    }
    let is_columnar = machine.program.dialect.choices().columnar_clauses;
    let options = WriteOptions {
        spacing: if is_columnar {
            Spacing::Arguments
        } else {
            Spacing::Operators
        },
        variable_names: names,
        ..WriteOptions::QUOTED
    };
    let cycles = cycle_entries(&machine.heap, clause).ok_or_else(|| machine.out_of_memory())?;
    let mut text = if cycles.is_empty() {
        let mut layout = Layout {
            machine,
            writer: Writer::new(machine, &options),
            tasks: Vec::new(),
            is_columnar,
        };
        let laid_out = layout.clause(clause).map(|()| layout.writer.output);
        laid_out.map_err(|cause| cause.raise(machine))?
    } else {
        term_to_text(machine, clause, &options)?
    };
    text.push_str(if text.ends_with(is_graphic) {
        " .\n"
    } else {
        ".\n"
    });
    Ok(text)
}

impl Layout<'_> {
    fn parts<const N: usize>(&self, term: Term, name: Atom) -> Option<[Term; N]> {
        self.machine.heap.as_compound(term, name)
    }

    /// The two sides of `->` or `*->`, and the arrow.
    fn conditional(&self, goal: Term) -> Option<([Term; 2], &'static str)> {
        let hard = self
            .parts(goal, atom!("->"))
            .map(|sides| (sides, if self.is_columnar { "->  " } else { " ->" }));
        hard.or_else(|| {
            Some((
                self.parts(goal, atom!("*->"))?,
                if self.is_columnar { "*-> " } else { " *->" },
            ))
        })
    }

    fn clause(&mut self, clause: Term) -> Result<(), Abandoned> {
        let rule = [(atom!(":-"), " :-"), (atom!("-->"), " -->")]
            .into_iter()
            .find_map(|(name, neck)| Some((self.parts(clause, name)?, neck)));
        match (rule, self.parts(clause, atom!(":-"))) {
            (Some(([head, body], " :-")), _) if body == atom!("true").term() => {
                self.writer.write(head, 1199)?
            }
            (Some(([head, body], neck)), _) => {
                self.writer.write(head, 1199)?;
                self.schedule([Task::Text(neck), Task::Line(0), Task::Body(body, 0)]);
            }
            (None, Some([body])) => self.schedule([
                Task::Text(if self.is_columnar { ":- " } else { ":-\t" }),
                Task::Body(body, 0),
            ]),
            (None, None) => self.writer.write(clause, 1200)?,
        }
        while let Some(task) = self.tasks.pop() {
            if !self.writer.has_room() || !self.tasks.make_room(16) {
                return Err(Abandoned::TooLong);
            }
            match task {
                Task::Body(goal, indent) => self.body(goal, indent)?,
                Task::Branches(goal, indent) => self.branches(goal, indent),
                Task::Line(indent) => {
                    self.writer
                        .output
                        .push_str(if self.is_columnar { "\n    " } else { "\n\t" });
                    self.writer
                        .output
                        .extend(std::iter::repeat_n(' ', indent.min(WIDEST_INDENT)));
                }
                Task::Text(text) => self.writer.output.push_str(text),
            }
        }
        Ok(())
    }

    fn schedule<const N: usize>(&mut self, tasks: [Task; N]) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn branches_off(&self, goal: Term) -> bool {
        self.parts::<2>(goal, atom!(";")).is_some() || self.conditional(goal).is_some()
    }

    fn body(&mut self, goal: Term, indent: usize) -> Result<(), Abandoned> {
        use Task::{Body, Branches, Line, Text};
        let negated = self.parts(goal, atom!("\\+")).filter(|_| self.is_columnar);
        if let Some([first, rest]) = self.parts(goal, atom!(",")) {
            self.schedule([
                Body(first, indent),
                Text(","),
                Line(indent),
                Body(rest, indent),
            ]);
        } else if self.branches_off(goal) {
            self.schedule([
                Text("(   "),
                Branches(goal, indent),
                Line(indent),
                Text(")"),
            ]);
        } else if let Some([inner]) = negated {
            if self.parts::<2>(inner, atom!(",")).is_some() {
                self.schedule([
                    Text("\\+ ( "),
                    Body(inner, indent + 5),
                    Line(indent + 3),
                    Text(")"),
                ]);
            } else {
                self.schedule([Text("\\+ "), Body(inner, indent + 3)]);
            }
        } else {
            self.writer.write(goal, 999)?;
        }
        Ok(())
    }

    fn branches(&mut self, goal: Term, indent: usize) {
        use Task::{Body, Branches, Line, Text};
        let inner = indent + 4;
        let (branch, rest) = match self.parts(goal, atom!(";")) {
            Some([branch, rest]) => (branch, Some(rest)),
            None => (goal, None),
        };
        if let Some(rest) = rest {
            self.schedule([Line(indent), Text(";   "), Branches(rest, indent)]);
        }
        match self.conditional(branch) {
            Some(([test, then], arrow)) if self.is_columnar => {
                self.schedule([
                    Body(test, inner),
                    Line(indent),
                    Text(arrow),
                    Body(then, inner),
                ]);
            }
            Some(([test, then], arrow)) => self.schedule([
                Body(test, inner),
                Text(arrow),
                Line(inner),
                Body(then, inner),
            ]),
            None => self.tasks.push(Body(branch, inner)),
        }
    }
}
