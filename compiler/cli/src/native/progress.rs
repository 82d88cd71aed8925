//! Shows on standard error that a slow step is under way.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::tell;

/// A spinner on a terminal, which clears itself when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// Leaves no trace in a log.
    pub fn on_terminal(title: String) -> Progress {
        let style = ProgressStyle::with_template("{spinner} {prefix} ({elapsed}) {wide_msg}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_prefix(title)
            .with_finish(ProgressFinish::AndClear);
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Progress(spinner)
    }

    /// Writes one line where there is no terminal.
    pub fn everywhere(title: String) -> Progress {
        let progress = Progress::on_terminal(title);
        if progress.0.is_hidden() {
            tell(progress.0.prefix());
        }
        progress
    }

    pub fn set_detail(&self, detail: String) {
        self.0.set_message(detail);
    }
}
