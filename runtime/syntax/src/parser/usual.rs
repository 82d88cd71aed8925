//! The steps that most of any data takes, straight from the text. Making tokens costs more.

use super::{BracketKind, Operand, Parsed, Parser, Step};
use crate::tree::Stored;
use crate::{MAX_DEPTH, Span};

impl Parser<'_, '_> {
    /// Takes such steps for as long as they come, and returns the next of another kind.
    #[inline(always)]
    pub(super) fn usual_steps(&mut self, mut step: Step) -> Parsed<Step> {
        while self.peeked.is_none() && self.pending.len() + self.brackets.len() < MAX_DEPTH {
            let next = match step {
                Step::NeedOperand => self.usual_operand(),
                Step::Operand(operand) => self.usual_separator(operand)?,
                Step::Done => None,
            };
            let Some(next) = next else { break };
            step = next;
        }
        Ok(step)
    }

    #[inline(always)]
    fn pass(&mut self) -> Span {
        self.previous = std::mem::replace(&mut self.latest, self.lexer.pass());
        self.latest
    }

    /// A name that opens arguments or is no operator, a small integer, or the start of a list.
    #[inline(always)]
    fn usual_operand(&mut self) -> Option<Step> {
        let (spelling, next) = self.lexer.upcoming()?;
        let node = match spelling.as_bytes()[0] {
            b'a'..=b'z' if next == b'(' => {
                self.lexer.initials().nth(2).filter(|&it| it != b')')?;
                let name = self.tree.store_text(spelling);
                let span = self.pass().to(self.pass());
                return Some(self.open(BracketKind::Arguments(name), span));
            }
            b'a'..=b'z' if !self.syntax.operators.may_have(spelling) => {
                Stored::Atom(self.tree.store_text(spelling))
            }
            b'0'..=b'9' => Stored::Integer(spelling.parse().ok()?),
            b'[' => {
                self.lexer.initials().nth(1).filter(|&it| it != b']')?;
                let span = self.pass();
                return Some(self.open(BracketKind::List, span));
            }
            _ => return None,
        };
        let span = self.pass();
        Some(Step::Operand(self.operand(node, span, 0)))
    }

    /// What ends an argument or an element.
    #[inline(always)]
    fn usual_separator(&mut self, operand: Operand) -> Parsed<Option<Step>> {
        let (Some(mark), Some(&bracket)) = (self.lexer.initials().next(), self.brackets.last())
        else {
            return Ok(None);
        };
        Ok(Some(match (mark, bracket.kind) {
            (b',', BracketKind::Arguments(_) | BracketKind::List) => {
                self.pass();
                self.finish_item(operand)?;
                Step::NeedOperand
            }
            (b')', BracketKind::Arguments(_)) | (b']', BracketKind::List) => {
                self.pass();
                Step::Operand(self.close(bracket, operand)?)
            }
            _ => return Ok(None),
        }))
    }
}
