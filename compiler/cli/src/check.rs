//! `ferrolog check`.

use std::process::ExitCode;

use ferrolog_compiler::{Explanation, Options};
use ferrolog_loader::{Diagnostic, LoadedProgram, Place, Severity};
use ferrolog_runtime::app;
use serde_json::{Value, json};

use crate::arguments::{Check, Format, Language};
use crate::error::{Error, Result};
use crate::program::{self, Recipe, Start};

pub fn check(options: &Check, language: &Language) -> Result<ExitCode> {
    if options.format == Format::Json {
        return check_as_json(options, language);
    }
    let loaded = program::load(&options.files, language)?;
    if options.explain {
        let text = ferrolog_compiler::explain(&loaded, &compiling(&loaded, options)?);
        crate::print(text.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn compiling(loaded: &LoadedProgram, options: &Check) -> Result<Options> {
    let main_goal = loaded.main_goal.as_deref();
    let recipe = Recipe {
        loaded,
        start: main_goal.map_or(Start::Queries, Start::Goal),
        effort: &options.effort,
    };
    recipe.options()
}

fn check_as_json(options: &Check, language: &Language) -> Result<ExitCode> {
    let loaded = match program::load_silently(&options.files, language) {
        Ok(loaded) => loaded,
        Err(errors) => return print_lines(&errors.0).map(|()| app::ERROR_STATUS.into()),
    };
    print_lines(&loaded.warnings.0)?;
    if options.explain {
        let all = ferrolog_compiler::explanations(&loaded, &compiling(&loaded, options)?);
        let all = all.map_err(|error| Error::Rendered(error.to_string()))?;
        print_lines(&Vec::from_iter(all.iter().map(|it| as_note(it, &loaded))))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A note on the predicate's first clause.
fn as_note(explanation: &Explanation, loaded: &LoadedProgram) -> Diagnostic {
    let predicate = loaded.predicates.get(&explanation.key);
    let place = predicate.and_then(|it| it.clauses.first()).and_then(|it| {
        let (file, span) = (it.file.clone()?, it.term.clause_span());
        Some(Place { file, span })
    });
    let lines = explanation.lines.join("\n");
    Diagnostic::note(format!("{}: {lines}", explanation.indicator)).at(place)
}

fn print_lines(messages: &[Diagnostic]) -> Result {
    crate::print(String::from_iter(messages.iter().map(line)).as_bytes())
}

/// An object whose keys keep this order.
fn line(message: &Diagnostic) -> String {
    let severity = match message.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let place = message.place.as_ref();
    let (start, end) = place.map(Place::bounds).unzip();
    let fields: [(&str, Value); 8] = [
        ("severity", json!(severity)),
        ("file", json!(place.map(|it| it.file.name()))),
        ("line", json!(start.map(|it| it.line))),
        ("column", json!(start.map(|it| it.column))),
        ("message", json!(message.message)),
        ("end_line", json!(end.map(|it| it.line))),
        ("end_column", json!(end.map(|it| it.column))),
        ("help", json!(message.help)),
    ];
    let fields = fields.map(|(key, value)| format!("\"{key}\":{value}"));
    format!("{{{}}}\n", fields.join(","))
}
