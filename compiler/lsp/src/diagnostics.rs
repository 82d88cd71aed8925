//! The messages of `ferrolog check`, for one document.

use ferrolog_loader::{Diagnostic, Severity};
use lsp_server::Notification;
use serde_json::{Value, json};

use crate::places;
use crate::workspace::View;

const METHOD: &str = "textDocument/publishDiagnostics";

pub fn publication(view: &View) -> Notification {
    let messages = view.analysis.messages().iter();
    let shown: Vec<Value> = messages.filter_map(|it| diagnostic(view, it)).collect();
    let mut params = json!({"uri": view.document.uri, "diagnostics": shown});
    if let Some(version) = view.document.version {
        params["version"] = version.into();
    }
    Notification::new(METHOD.into(), params)
}

pub fn withdrawal(uri: &str) -> Notification {
    Notification::new(METHOD.into(), json!({"uri": uri, "diagnostics": []}))
}

/// Of another file only the errors matter here. They go on the first line, as do those with no place.
fn diagnostic(view: &View, message: &Diagnostic) -> Option<Value> {
    let help = message.help.iter().map(|it| format!("\nhelp: {it}"));
    let text = message.message.clone() + &help.collect::<String>();
    let severity = match message.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Note => 3,
    };
    let top = json!({"line": 0, "character": 0});
    let range = json!({"start": top, "end": top});
    let mut shown =
        json!({"source": "ferrolog", "severity": severity, "message": text, "range": range});
    match &message.place {
        Some(place) if view.holds(place) => shown["range"] = places::range(place),
        Some(place) if message.severity == Severity::Error => {
            shown["message"] = format!("{place}: {text}").into();
            shown["relatedInformation"] =
                json!([{"location": view.location(place), "message": message.message}]);
        }
        Some(_) => return None,
        None => {}
    }
    Some(shown)
}
