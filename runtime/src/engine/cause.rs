//! The error of a Rust predicate, kept while Prolog sees only its message.

use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use ferrolog_machine::{Machine, Roots, ServiceName};

use super::{PredicateError, Term};

/// It takes no part in comparing errors.
#[derive(Clone, Default)]
pub struct Cause(Option<Arc<dyn Error + Send + Sync>>);

static LATEST: ServiceName<Cause, { ferrolog_core::slots::CLOSURE_ERRORS }> = ServiceName::new();

impl Roots for Cause {}
impl UnwindSafe for Cause {}
impl RefUnwindSafe for Cause {}

impl PartialEq for Cause {
    fn eq(&self, _: &Cause) -> bool {
        true
    }
}

impl Cause {
    pub(super) fn keep(machine: &mut Machine, error: PredicateError) {
        machine.services[&LATEST] = Cause(Some(error.into()));
    }

    /// The latest error, if this is its ball.
    pub(super) fn of_ball(machine: &mut Machine, ball: &Term) -> Cause {
        let latest = std::mem::take(&mut machine.services[&LATEST]).0;
        let message = match ball.as_compound() {
            Some(("error", [Term::Compound(name, parts), _])) if name == "rust_error" => {
                parts.first().and_then(Term::as_str)
            }
            _ => None,
        };
        Cause(latest.filter(|it| message == Some(&it.to_string())))
    }

    pub(super) fn error(&self) -> Option<&(dyn Error + 'static)> {
        Some(&**self.0.as_ref()?)
    }
}
