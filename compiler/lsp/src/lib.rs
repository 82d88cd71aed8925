//! `ferrolog lsp`: the Language Server Protocol, answered from the loader's survey of each open file.
//!
//! `server` takes the messages. The `workspace` holds the unsaved texts and an `analysis` of each,
//! from which come `diagnostics`, `navigation`, `hover` and `completion`. `places` speaks the
//! protocol's URIs and positions.

mod analysis;
mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod places;
mod server;
mod workspace;

use std::io;
use std::path::PathBuf;

use ferrolog_syntax::Dialect;
use lsp_server::Connection;

/// Serves one editor on standard input and output. Says whether it asked for a shutdown before it left.
pub fn serve(dialect: Dialect, libraries: &[PathBuf]) -> io::Result<bool> {
    let (connection, threads) = Connection::stdio();
    let served = server::run(&connection, workspace::Workspace::new(dialect, libraries));
    drop(connection);
    // After a broken handshake the reading thread may still wait for input.
    let is_orderly = served?;
    threads.join()?;
    Ok(is_orderly)
}
