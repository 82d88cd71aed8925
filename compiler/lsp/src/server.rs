//! The loop over an editor's messages.

use std::io;
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::places::Cursor;
use crate::workspace::{View, Workspace};
use crate::{completion, diagnostics, hover, navigation};

/// How long typing must pause before a text is analysed unasked.
const PAUSE: Duration = Duration::from_millis(100);

const WHOLE_TEXT_ON_CHANGE: u8 = 1;

pub fn run(connection: &Connection, mut workspace: Workspace) -> io::Result<bool> {
    let (id, _) = connection.initialize_start().map_err(io::Error::other)?;
    let send = |message| connection.sender.send(message).map_err(io::Error::other);
    send(Response::new_ok(id, introduction()).into())?;
    let mut is_shut_down = false;
    loop {
        let message = match connection.receiver.recv_timeout(PAUSE) {
            Ok(message) => Ok(message),
            Err(_) => {
                while let Some(view) = workspace.next_unpublished() {
                    send(diagnostics::publication(&view).into())?;
                }
                connection.receiver.recv()
            }
        };
        match message {
            Err(_) => return Ok(is_shut_down),
            Ok(Message::Notification(it)) if it.method == "exit" => return Ok(is_shut_down),
            Ok(Message::Notification(it)) => {
                if let Some(reply) = take_note(&mut workspace, &it) {
                    send(reply.into())?;
                }
            }
            Ok(Message::Request(it)) if it.method == "shutdown" => {
                is_shut_down = true;
                send(Response::new_ok(it.id, ()).into())?;
            }
            Ok(Message::Request(request)) => send(respond(&mut workspace, request).into())?,
            Ok(Message::Response(_)) => {}
        }
    }
}

fn introduction() -> Value {
    json!({
        "serverInfo": {"name": "ferrolog", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": WHOLE_TEXT_ON_CHANGE, "save": true},
            "definitionProvider": true,
            "referencesProvider": true,
            "hoverProvider": true,
            "documentSymbolProvider": true,
            "completionProvider": {},
        },
    })
}

/// Acts on a notification. One that is unknown or malformed is dropped, as the protocol asks.
fn take_note(workspace: &mut Workspace, notification: &Notification) -> Option<Notification> {
    let document = &notification.params["textDocument"];
    let (uri, version) = (document["uri"].as_str()?, document["version"].as_i64());
    match notification.method.as_str() {
        "textDocument/didOpen" => workspace.set_text(uri, document["text"].as_str()?, version),
        "textDocument/didChange" => {
            let change = notification.params["contentChanges"].as_array()?.last()?;
            workspace.set_text(uri, change["text"].as_str()?, version);
        }
        "textDocument/didSave" => workspace.forget_analyses(),
        "textDocument/didClose" => {
            workspace.close(uri);
            return Some(diagnostics::withdrawal(uri));
        }
        _ => {}
    }
    None
}

fn respond(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let refuse = |code, message| Response::new_err(id.clone(), code as i32, message);
    let answer: fn(&View, Cursor, &Value) -> Value = match method.as_str() {
        "textDocument/definition" => |view, cursor, _| navigation::definition(view, cursor),
        "textDocument/references" => |view, cursor, params| {
            let has_definitions = params["context"]["includeDeclaration"] == true;
            navigation::references(view, cursor, has_definitions)
        },
        "textDocument/documentSymbol" => |view, _, _| navigation::outline(view),
        "textDocument/hover" => |view, cursor, _| hover::hover(view, cursor),
        "textDocument/completion" => |view, cursor, _| completion::completions(view, cursor),
        _ => return refuse(ErrorCode::MethodNotFound, format!("`{method}` is unknown")),
    };
    let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
    let Some(view) = workspace.view(uri) else {
        return refuse(ErrorCode::InvalidParams, format!("`{uri}` is not open"));
    };
    let cursor = Cursor::at(&view.document.source, &params["position"]);
    Response::new_ok(id, answer(&view, cursor, &params))
}
