//! What a run printed, query by query.

use std::fmt::Write;

use crate::generate::Batch;

const MOST_DIFFERENCES_SHOWN: usize = 3;

pub struct Transcript {
    /// How the batch was run.
    pub name: String,
    pub output: String,
}

impl Transcript {
    /// The output of each query, and then that of the end.
    fn parts(&self) -> impl Iterator<Item = &str> {
        self.output.split("?- ").skip(1)
    }
}

pub fn compare(batch: &Batch, expected: &Transcript, found: &Transcript) -> Result<(), String> {
    let queries = || batch.programs.iter().flat_map(|program| &program.queries);
    let mut report = String::new();
    let pairs = queries().zip(expected.parts().zip(found.parts()));
    let differences = pairs.filter(|(_, (wanted, given))| wanted != given);
    for (query, (wanted, given)) in differences.take(MOST_DIFFERENCES_SHOWN) {
        let (first, second) = (&expected.name, &found.name);
        let _ = write!(report, "\n?- {query}.\n{first}: {wanted}{second}: {given}");
    }
    for transcript in [expected, found] {
        if transcript.parts().nth(queries().count()) != Some("end\n") {
            let _ = write!(report, "\n{} did not reach the end", transcript.name);
        }
    }
    if report.is_empty() {
        Ok(())
    } else {
        Err(report)
    }
}
