//! Surveys a program and infers its modes, each on a thread that the server waits for only so long.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ferrolog_compiler::{Explanation, Options, explanations};
use ferrolog_core::modules::Indicator;
use ferrolog_loader::survey::{self, Mention, Request, Survey, identity};
use ferrolog_loader::{Diagnostic, Diagnostics, Place};

/// When a survey's hooks and conditions are stopped, and when it is given up.
const TIME_FOR_HOOKS: Duration = Duration::from_secs(2);
const TIME_FOR_SURVEY: Duration = Duration::from_secs(8);
/// A cleanup handler may go on after an interrupt, so that is repeated.
const INTERRUPT_EVERY: Duration = Duration::from_millis(10);
/// How long the first hover waits for modes. Later ones show them once they are there.
const TIME_FOR_MODES: Duration = Duration::from_secs(2);

const STACK_BYTES: usize = 64 << 20;

pub struct Analysis {
    survey: Arc<Survey>,
    /// The identity of each file that a place names.
    paths: BTreeMap<String, PathBuf>,
    inference: OnceCell<Receiver<Vec<Explanation>>>,
    explanations: OnceCell<Vec<Explanation>>,
}

impl Analysis {
    pub fn of(request: Request) -> Analysis {
        let survey = bounded_survey(request).unwrap_or_else(|cause| Survey {
            messages: Diagnostics(vec![Diagnostic::warning(cause)]),
            mentions: Vec::new(),
            files: [].into(),
            program: None,
        });
        let mut paths = BTreeMap::new();
        let messages = survey.messages.0.iter().flat_map(|it| &it.place);
        for place in messages.chain(survey.mentions.iter().map(|it| &it.place)) {
            let name = place.file.name();
            if !paths.contains_key(name) {
                paths.insert(name.to_owned(), identity(name.as_ref()));
            }
        }
        Analysis {
            survey: Arc::new(survey),
            paths,
            inference: OnceCell::new(),
            explanations: OnceCell::new(),
        }
    }

    pub fn messages(&self) -> &[Diagnostic] {
        &self.survey.messages.0
    }

    pub fn mentions(&self) -> &[Mention] {
        &self.survey.mentions
    }

    pub fn has_read(&self, path: &Path) -> bool {
        self.survey.files.contains(path)
    }

    pub fn path_of<'a>(&'a self, place: &'a Place) -> &'a Path {
        let name = place.file.name();
        self.paths.get(name).map_or(name.as_ref(), |path| path)
    }

    /// What `check --explain` says of a predicate; nothing while the program has errors.
    pub fn modes(&self, key: &Indicator) -> &[String] {
        let mut patience = Duration::ZERO;
        let inference = self.inference.get_or_init(|| {
            patience = TIME_FOR_MODES;
            let survey = Arc::clone(&self.survey);
            in_background(move || {
                let explain = |program| explanations(program, &Options::default()).ok();
                let explained = survey.program.as_ref().and_then(explain);
                explained.unwrap_or_default()
            })
        });
        if let Ok(explained) = inference.recv_timeout(patience) {
            self.explanations.get_or_init(|| explained);
        }
        let mut all = self.explanations.get().into_iter().flatten();
        all.find(|it| it.key == *key).map_or(&[], |it| &it.lines)
    }
}

fn bounded_survey(request: Request) -> Result<Survey, &'static str> {
    let (interrupt, started) = (Arc::default(), Instant::now());
    let request = Request {
        deadline: Some(started + TIME_FOR_HOOKS),
        interrupt: Arc::clone(&interrupt),
        ..request
    };
    let result = in_background(move || survey::survey(&request));
    let mut patience = TIME_FOR_HOOKS;
    while started.elapsed() < TIME_FOR_SURVEY {
        match result.recv_timeout(patience) {
            Ok(survey) => return Ok(survey),
            Err(RecvTimeoutError::Disconnected) => return Err("the analysis of this file failed"),
            Err(RecvTimeoutError::Timeout) => interrupt.store(true, Ordering::Relaxed),
        }
        patience = INTERRUPT_EVERY;
    }
    Err("this file takes too long to load for an editor; use `ferrolog check`")
}

/// The receiver is disconnected if the thread cannot start, or panics.
fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let _ = builder.spawn(move || drop(sender.send(work())));
    receiver
}
