//! Probes, for tests: each operation that may bail goes through the runtime's `probes::watch`,
//! which counts its bails and can force one.

use super::{Block, Expr, Function, Handler, Statement, Symbol};

pub fn add_probes(function: &mut Function) {
    watch_within(&mut function.body);
}

fn watch_within(block: &mut Block) {
    for statement in block {
        statement.blocks().into_iter().for_each(watch_within);
        if let Statement::Try(_, operation @ (Expr::Machine(..) | Expr::Method(..)), handler) =
            statement
            && !matches!(handler, Handler::Cases(cases) if cases.iter().all(|it| it.0 != Symbol::Bail))
        {
            *operation = Expr::Watched(Box::new(operation.clone()));
        }
    }
}
