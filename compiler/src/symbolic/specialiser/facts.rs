//! The facts of a predicate that is not static, read or retracted.

use ferrolog_core::database::Access;

use super::{Site, Specialiser};
use crate::ir::{Method, Primitive, Symbol};
use crate::prolog::{Link, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::Expr;
use crate::symbolic::state::{Flow, Known, Value};

impl Specialiser<'_, '_> {
    /// Goes on inside a loop over the facts that match, unless the first is all that is wanted.
    pub fn facts(
        &mut self,
        name: &Link,
        arguments: &[Term],
        access: Access,
        site: Site<'_>,
    ) -> Flow {
        if arguments.len() > u64::BITS as usize {
            return Err(self.code.bail());
        }
        let retracts = access == Access::Retract;
        self.employ(if retracts {
            Optimisation::Retraction
        } else {
            Optimisation::DynamicFacts
        })?;
        self.summary.is_stateful = true;
        let wanted = self.wanted(arguments);
        let given = arguments
            .iter()
            .zip(&wanted)
            .filter(|(_, wanted)| wanted.is_none());
        let (words, results, _) =
            self.pass_to_runtime(&Vec::from_iter(given.map(|it| it.0.clone())));
        let mut words = words.into_iter();
        let word = |wanted: &Option<Var>| {
            wanted
                .is_none()
                .then(|| words.next())
                .flatten()
                .unwrap_or(Expr::Symbol(Symbol::VarKey))
        };
        let given = wanted
            .iter()
            .rfold(0, |bits, it| bits << 1 | u64::from(it.is_none()));
        let operands = [
            Expr::FactGoal(name.clone(), arguments.len(), given, access),
            Expr::Array(wanted.iter().map(word).collect()),
        ];
        if !site.is_cut_next() {
            self.code.poll();
            self.code.note_call();
        }
        let row = self.code.local("row");
        // A fact that is retracted with nothing to bound the search is most likely the only one.
        let is_loop = !site.is_cut_next() && (!retracts || site.is_closed());
        if is_loop {
            let opened = self
                .code
                .checked("opened", Expr::machine(Primitive::Facts, operands));
            let hold = Expr::Symbol(Symbol::Constant("Hold::default")).call([]);
            let hold = self.code.compute("hold", hold).borrowed();
            let (facts, mark, each) = self.cursor(
                "facts",
                (opened, Some(hold.clone())),
                arguments.to_vec(),
                site,
            );
            self.code
                .attempt(vec![row], facts.method(Method::Next, [Expr::MACHINE, hold]));
            self.next_round(each, mark);
            self.code.note_binding();
        } else if site.is_cut_next() {
            // Unless it succeeds, it leaves nothing to undo.
            self.code
                .attempt_or_bail(vec![row], Expr::machine(Primitive::FirstFact, operands));
            self.code.note_binding();
        } else {
            self.code.note_binding();
            self.code
                .attempt_or_bail(vec![row], Expr::machine(Primitive::OnlyFact, operands));
        }
        self.code.note_call();
        self.note_results(&results, self.code.unknown);
        let code = &mut self.code;
        for (column, variable) in wanted
            .into_iter()
            .enumerate()
            .filter_map(|(column, it)| Some((column, it?)))
        {
            let cell = code.compute(
                &code.name_of(variable),
                Expr::Index(Box::new(row.into()), column),
            );
            code.state
                .define(variable, Value::new(cell, Known::Nothing, code.unknown));
        }
        if is_loop || retracts {
            code.begin_stretch(site.next(), None);
        }
        if is_loop && retracts {
            code.poll();
        }
        Ok(())
    }

    /// A new variable that stands alone in one argument is never made: the row gives its value.
    fn wanted(&self, arguments: &[Term]) -> Vec<Option<Var>> {
        let state = &self.code.state;
        let leaves: Vec<Var> = arguments
            .iter()
            .flat_map(|it| state.leaves_of(it))
            .collect();
        let is_single = |variable: &Var| leaves.iter().filter(|&it| it == variable).count() == 1;
        arguments
            .iter()
            .map(|it| state.fresh(it).filter(is_single))
            .collect()
    }
}
