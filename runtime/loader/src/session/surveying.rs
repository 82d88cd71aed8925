//! What a session does differently when it reads for an editor.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::Session;
use crate::diagnostics::Diagnostic;
use crate::source::identity;
use crate::written::Written;

/// The most that hooks and conditions may hold.
const MEMORY_LIMIT: usize = 512 << 20;

pub(crate) struct Surveying {
    unsaved: BTreeMap<PathBuf, Arc<str>>,
    deadline: Option<Instant>,
    interrupt: Arc<AtomicBool>,
    has_stopped: bool,
    /// Every term that was not skipped, as it was read.
    pub terms: Vec<Written>,
}

impl Surveying {
    pub fn new(
        unsaved: &BTreeMap<PathBuf, Arc<str>>,
        deadline: Option<Instant>,
        interrupt: &Arc<AtomicBool>,
    ) -> Surveying {
        Surveying {
            unsaved: unsaved.clone(),
            deadline,
            interrupt: Arc::clone(interrupt),
            has_stopped: false,
            terms: Vec::new(),
        }
    }
}

impl Session<'_> {
    pub(super) fn unsaved_text(&self, path: &Path) -> Option<String> {
        let text = self.surveying.as_ref()?.unsaved.get(&identity(path))?;
        Some(text.to_string())
    }

    pub(super) fn note_term(&mut self, term: &Written) {
        if let Some(surveying) = &mut self.surveying {
            surveying.terms.push(term.clone());
        }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        let deadline = self.surveying.as_ref().and_then(|it| it.deadline);
        deadline.is_some_and(|it| Instant::now() >= it)
    }

    /// Puts a survey's limits on the machine, before a goal; false if no more goals may run.
    pub(super) fn may_run_goal(&mut self, origin: &Written, role: &str) -> bool {
        let Some(surveying) = &self.surveying else {
            return true;
        };
        let interrupt = Arc::clone(&surveying.interrupt);
        if self.is_out_of_time() {
            self.stop_running_goals(origin, role);
            return false;
        }
        self.with_machine(|machine| {
            machine.interrupt = interrupt;
            machine.memory_limit = MEMORY_LIMIT;
        });
        true
    }

    /// Says where a survey ran out of time, once.
    pub(super) fn stop_running_goals(&mut self, origin: &Written, role: &str) {
        if let Some(surveying) = &mut self.surveying
            && !std::mem::replace(&mut surveying.has_stopped, true)
        {
            let message = format!("{role} was stopped, since loading takes too long for an editor");
            let help = "the rest is read without running any hook or condition".to_owned();
            self.report(Diagnostic::warning(message).at(origin.whole()).help(help));
        }
    }
}
