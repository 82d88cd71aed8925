//! Which terms the compiler takes each query to change in place, were it the main goal.

use std::collections::BTreeSet;

use ferrolog_compiler::changed_names;
use ferrolog_syntax::parse_term;

use crate::batch::Batch;
use crate::executable::Folder;
use crate::program::Program;
use crate::term::Term;

/// For each query of a program, the names of those terms, unless it may be any.
pub struct Changes(pub Vec<Option<BTreeSet<String>>>);

impl Changes {
    /// Looks at the program alone, so that no other supplies a name that it loses.
    pub fn of(batch: &Batch, program: &Program) -> Result<Changes, String> {
        let mut alone = batch.with(vec![program.clone()]);
        alone.has_main_goal = false;
        let loaded = Folder::new(&alone).load(&alone)?;
        let queries = alone.prefixed().flat_map(|it| it.1.queries);
        let names = queries.map(|query| {
            let goal = parse_term(&query.to_string(), &loaded.syntax);
            Ok(changed_names(&loaded, &goal.map_err(|it| it.to_string())?))
        });
        names.collect::<Result<_, _>>().map(Changes)
    }

    /// The same without what only prints, or runs other queries from a file. The compiler follows
    /// no term through those, and so would promise nothing.
    pub fn without_reports(batch: &Batch, program: &Program) -> Result<Changes, String> {
        let mut quiet =
            program.renamed(&|name| if name == "note" { "nonvar" } else { name }.into());
        let nests = |query: &Term| query.mentions(&["nested"]);
        for query in quiet.queries.iter_mut().filter(|it| nests(it)) {
            *query = Term::parse("read(Goal), Goal");
        }
        Changes::of(batch, &quiet)
    }

    /// Whether there are some, and all their terms have names.
    pub fn are_followed(&self) -> bool {
        self.0.iter().all(Option::is_some) && self.0.iter().flatten().any(|it| !it.is_empty())
    }
}
