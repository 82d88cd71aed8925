//! Random programs mean the same however they are run. `docs/testing.md` describes the method.

mod batch;
mod changes;
mod check;
mod clause;
mod coverage;
mod executable;
mod generate;
mod peers;
mod program;
mod running;
mod shrink;
mod term;

pub use batch::Batch;
pub use check::Checker;
pub use coverage::Coverage;
pub use executable::Folder;
use program::Program;

/// What came of one batch.
pub struct Report {
    pub programs: usize,
    /// The position of each program that differs, and how it does.
    pub failures: Vec<(usize, String)>,
    pub coverage: Coverage,
}

/// Checks a batch. With `shrinks`, its first failure is reduced and explained.
pub fn check_batch(batch: &Batch, checker: Checker, shrinks: bool) -> Report {
    let mut coverage = Coverage::default();
    let differences = checker.check(batch, &mut coverage);
    let describe = |(position, difference): (usize, &check::Difference)| {
        // A smaller tabled program would have other answers than its queries hold.
        let is_tabled = batch.programs[difference.program].mentions(&["table"]);
        let details = if shrinks && position == 0 && !is_tabled {
            shrink::explain(checker, batch, difference)
        } else {
            let mut program = batch.programs[difference.program].clone();
            program.queries = vec![program.queries.swap_remove(difference.query)];
            format!(
                "{}{}",
                program.without_unreachable(),
                difference.description
            )
        };
        let (side, language) = (difference.side, batch.language);
        (
            difference.program,
            format!("{side}, {language:?}\n{details}"),
        )
    };
    Report {
        programs: batch.programs.len(),
        failures: differences.iter().enumerate().map(describe).collect(),
        coverage,
    }
}
