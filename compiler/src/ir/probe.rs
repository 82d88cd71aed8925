//! Probes, for tests: each operation that may bail goes through the runtime's `probes::watch`,
//! which counts its bails and can force one.

use super::{Block, Expr, Function, Handler, Signature, Statement};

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
                if let Expr::Machine(name, _) | Expr::Method(_, name, _) = *operation {
                    watch(name, operation);
                }
            }
            Statement::Return(miss) if is_specialised && *miss == Expr::error("Miss::Bail") => {
                watch("bail", miss)
            }
            _ => {}
        }
    }
}

fn watch(name: &str, operation: &mut Expr) {
    let arguments = [Expr::Text(name.into()), operation.clone()];
    *operation = Expr::Path("probes::watch").call(arguments);
}
