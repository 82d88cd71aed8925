//! Puts the results between the marks of `docs/performance.md`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::project;

const START: &str = "<!-- results: start -->";
const END: &str = "<!-- results: end -->";
const CHART: &str = "performance.svg";

pub struct Page {
    path: PathBuf,
}

impl Page {
    /// Checks the marks now, so that a fault does not cost a whole run.
    pub fn open() -> Result<Self> {
        let path = project().join("docs/performance.md");
        let page = Self { path };
        page.with_results("")?;
        Ok(page)
    }

    pub fn write(&self, report: &str, chart: &str) -> Result<()> {
        let results = format!("![The ratio of each program]({CHART})\n\n{report}");
        fs::write(&self.path, self.with_results(&results)?)?;
        fs::write(self.path.with_file_name(CHART), chart)?;
        eprintln!("wrote {} and {CHART}", self.path.display());
        Ok(())
    }

    fn with_results(&self, results: &str) -> Result<String> {
        let path = self.path.display();
        let text = fs::read_to_string(&self.path).with_context(|| format!("cannot read {path}"))?;
        splice(&text, results).with_context(|| format!("{path} lacks {START}, followed by {END}"))
    }
}

fn splice(text: &str, results: &str) -> Option<String> {
    let (before, rest) = text.split_once(START)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{START}\n\n{results}\n{END}{after}"))
}

#[cfg(test)]
mod tests {
    use super::{END, Page, START, splice};

    #[test]
    fn only_the_marked_part_changes() {
        let page = |results| format!("before\n{START}\n\n{results}\n\n{END}\nafter\n");
        assert_eq!(splice(&page("old"), "new\n"), Some(page("new")));
        assert_eq!(splice(&format!("{END}\n{START}\n"), "new\n"), None);
    }

    #[test]
    fn the_manual_has_the_marks() {
        Page::open().unwrap();
    }
}
