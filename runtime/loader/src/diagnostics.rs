//! Errors and warnings as data, and the one place that renders them.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use ferrolog_syntax::Span;

use super::source::{Excerpt, Position, SourceFile};

/// Whether a message stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A range of a source file.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub span: Span,
}

impl Place {
    /// Its first character, and the column after its last.
    pub fn bounds(&self) -> (Position, Position) {
        let (file, span) = (&self.file, self.span);
        let start = file.position(span.start);
        // In a literate file, what follows the range may have been written anywhere.
        let Position { line, column } = file.position(span.end.saturating_sub(1));
        let is_ordered = span.end > span.start && (line, column) >= (start.line, start.column);
        let column = column + 1;
        (
            start,
            if is_ordered {
                Position { line, column }
            } else {
                start
            },
        )
    }

    /// Another range of the same file.
    pub(super) fn with(&self, span: Span) -> Place {
        let file = Arc::clone(&self.file);
        Place { file, span }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.file.position(self.span.start);
        let name = self.file.name();
        write!(formatter, "{name}:{}:{}", position.line, position.column)
    }
}

/// One message.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The cause, in lower case with no full stop.
    pub message: String,
    pub place: Option<Place>,
    /// Likely fixes.
    pub help: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            place: None,
            help: Vec::new(),
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        let severity = Severity::Warning;
        Self {
            severity,
            ..Self::error(message)
        }
    }

    pub fn note(message: impl Into<String>) -> Self {
        let severity = Severity::Note;
        Self {
            severity,
            ..Self::error(message)
        }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        let place = place.into();
        Self { place, ..self }
    }

    pub fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help.extend(help.into());
        self
    }

    /// The message with its source line, ending in a line break.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        let mut correction = None;
        if let Some(Place { file, span }) = &self.place {
            let Position { line, column } = file.position(span.start);
            let Excerpt { text, range } = file.excerpt(span.range());
            // The renderer counts columns from the start of the excerpt.
            let shown = text[..range.start].chars().count() + 1;
            correction =
                (shown != column).then(|| [shown, column].map(|it| format!(":{line}:{it}")));
            let snippet = Snippet::source(text).path(file.name()).line_start(line);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(range)));
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let rendered = renderer.render(&[group]) + "\n";
        match (correction, rendered.split_once('\n')) {
            (Some([shown, right]), Some((title, rest))) => {
                format!("{title}\n{}", rest.replacen(&shown, &right, 1))
            }
            _ => rendered,
        }
    }
}

/// The messages of one load, in the order of the sources.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many of the messages are errors.
    pub fn error_count(&self) -> usize {
        let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
        self.0.iter().filter(is_error).count()
    }

    /// Every message, with an empty line after each.
    pub fn render(&self, colour: bool) -> String {
        let rendered = self.0.iter().map(|message| message.render(colour) + "\n");
        rendered.collect()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::{Arc, Diagnostic, Place, SourceFile, Span};

    #[test]
    fn a_message_far_along_a_line_names_its_column() {
        let text = format!("a.\n{0}p(X). {0}", "é(1). ".repeat(1000));
        let start = text.find('X').unwrap();
        let place = Place {
            file: Arc::new(SourceFile::new("a.pl", &text)),
            span: Span::new(start, start + 1),
        };
        let warning = Diagnostic::warning("like a.pl:2:201").at(place);
        assert!(warning.render(true).contains("a.pl:2:6003"));
        let rendered = warning.render(false);
        let lines: Vec<&str> = rendered.lines().collect();
        assert_eq!(lines[..2], ["warning: like a.pl:2:201", " --> a.pl:2:6003"]);
        assert!(lines[3].starts_with("2 | ...") && lines[3].ends_with("..."));
        assert_eq!(lines[3].chars().nth(lines[4].find('^').unwrap()), Some('X'));
    }
}
