//! Probes, for tests: each operation that may bail goes through the runtime's `probes::watch`,
//! which counts its bails and can force one.

use super::{Block, Expr, Function, Handler, Signature, Statement, Symbol};

pub fn add_probes(function: &mut Function) {
    let is_specialised = matches!(
        function.signature,
        Signature::Single { .. } | Signature::Search { .. }
    );
    watch_within(&mut function.body, is_specialised);
}

fn watch_within(block: &mut Block, is_specialised: bool) {
    for statement in block {
        for inner in statement.blocks() {
            watch_within(inner, is_specialised);
        }
        match statement {
            // Only its inline arithmetic can make general code bail.
            Statement::Try(_, operation, handler)
                if is_specialised || matches!(handler, Handler::Any(_)) =>
            {
                if matches!(operation, Expr::Machine(..) | Expr::Method(..)) {
                    watch(operation);
                }
            }
            Statement::Return(miss) if is_specialised && *miss == Expr::error(Symbol::Bail) => {
                watch(miss)
            }
            _ => {}
        }
    }
}

fn watch(operation: &mut Expr) {
    *operation = Expr::Watched(Box::new(operation.clone()));
}
