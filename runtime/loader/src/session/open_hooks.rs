//! The hooks that SWI-Prolog declares itself, so that any file may add clauses to them.

use ferrolog_core::modules::{Indicator, SYSTEM, USER};

use super::Session;

const MESSAGES: &str = "prolog";

impl Session<'_> {
    /// Declares a predicate that is new to this load as the dialect would have.
    pub(super) fn declare_if_hook(&mut self, key: &Indicator) {
        let is_dynamic = match (&*key.module, &*key.name, key.arity) {
            _ if !self.syntax.dialect.choices().declares_hooks => return,
            (USER, "portray" | "library_directory", 1)
            | (USER, "file_search_path" | "prolog_file_type", 2)
            | (USER, "message_hook" | "exception", 3) => true,
            // These run while a program is built, and need not be asserted at every start.
            (USER | SYSTEM, "term_expansion" | "goal_expansion", 2 | 4)
            | (MESSAGES, "message" | "error_message" | "message_location" | "message_context", 3) => {
                false
            }
            _ => return,
        };
        self.modules.declare(key).is_multifile = true;
        if is_dynamic {
            self.make_dynamic(key);
        }
    }
}
