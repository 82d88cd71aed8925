//! From a stream argument to its stream, with the errors of ISO 8.11.

use std::io;

use super::{Channel, Content, Stream, StreamId};
use crate::machine::{Atom, Machine, Outcome, Stop, Term};

impl Machine {
    /// The term `'$stream'(Number)`.
    pub fn stream_term(&mut self, id: StreamId) -> Term {
        self.heap
            .new_compound(atom!("$stream"), &[Term::count(id.0)])
    }

    /// The stream that a `'$stream'/1` term names, open or not.
    pub(crate) fn as_stream_id(&self, term: Term) -> Option<StreamId> {
        let [number] = self.heap.as_compound(term, atom!("$stream"))?;
        usize::try_from(number.as_int()?).ok().map(StreamId)
    }

    /// The open stream that a term or an alias names.
    pub(crate) fn find_stream(&mut self, term: Term) -> Option<StreamId> {
        match self.heap.deref(term).as_atom() {
            Some(alias) => self.services.streams.with_alias(alias),
            None => self
                .as_stream_id(term)
                .filter(|id| self.services.streams.get(*id).is_some()),
        }
    }

    /// The open stream that an argument must name.
    pub fn any_stream(&mut self, term: Term) -> Outcome<StreamId> {
        let term = self.heap.deref(term);
        self.services.streams.last_alias = term.as_atom();
        match self.find_stream(term) {
            Some(id) => Ok(id),
            None if term.is_var() => Err(self.instantiation_error()),
            None if term.as_atom().is_some() || self.as_stream_id(term).is_some() => {
                Err(self.existence_error(atom!("stream"), term))
            }
            None => Err(self.domain_error(atom!("stream_or_alias"), term)),
        }
    }

    /// The input stream that an argument must name.
    pub fn input_stream(&mut self, term: Term) -> Outcome<StreamId> {
        let id = match self.heap.deref(term).as_atom() {
            Some(atom!("user")) => StreamId::INPUT,
            Some(atom!("current_input")) => self.services.streams.current_input,
            _ => self.any_stream(term)?,
        };
        match self.stream(id)?.channel {
            Channel::Input(_) => Ok(id),
            Channel::Output(_) => Err(self.permission_error(atom!("input"), atom!("stream"), term)),
        }
    }

    /// The output stream that an argument must name.
    pub fn output_stream(&mut self, term: Term) -> Outcome<StreamId> {
        let id = match self.heap.deref(term).as_atom() {
            Some(atom!("user")) => StreamId::OUTPUT,
            Some(atom!("current_output")) => self.services.streams.current_output,
            _ => self.any_stream(term)?,
        };
        match self.stream(id)?.channel {
            Channel::Output(_) => Ok(id),
            Channel::Input(_) => Err(self.permission_error(atom!("output"), atom!("stream"), term)),
        }
    }

    pub(crate) fn stream(&mut self, id: StreamId) -> Outcome<&mut Stream> {
        if self.services.streams.get(id).is_none() {
            let culprit = self.stream_term(id);
            return Err(self.existence_error(atom!("stream"), culprit));
        }
        self.services.streams.get(id).ok_or(Stop::Fail)
    }

    /// Throws `permission_error(Action, Kind, Stream)`, naming the stream as its caller did.
    pub(crate) fn stream_refusal(&mut self, action: Atom, kind: Atom, id: StreamId) -> Stop {
        let streams = &self.services.streams;
        let culprit = match streams
            .last_alias
            .filter(|alias| streams.with_alias(*alias) == Some(id))
        {
            Some(alias) => alias.term(),
            None => self.stream_term(id),
        };
        self.permission_error(action, kind, culprit)
    }

    /// Checks that a stream is of the type that an operation needs.
    pub(crate) fn expect_content(
        &mut self,
        id: StreamId,
        action: Atom,
        wanted: Content,
    ) -> Outcome<&mut Stream> {
        match self.stream(id)?.content {
            found if found == wanted => self.stream(id),
            Content::Text => Err(self.stream_refusal(action, atom!("text_stream"), id)),
            Content::Binary => Err(self.stream_refusal(action, atom!("binary_stream"), id)),
        }
    }

    /// Throws what the system reported about a stream. When standard output has lost its
    /// reader, the program ends instead, as other tools in a pipeline do.
    #[cold]
    pub(crate) fn stream_failure(&mut self, id: StreamId, error: &io::Error) -> Stop {
        match error.kind() {
            _ if self.services.streams.has_lost_reader(id, error) => crate::control::halt(self, 0),
            io::ErrorKind::OutOfMemory => self.out_of_memory(),
            _ => {
                let name = self
                    .services
                    .streams
                    .get(id)
                    .map_or("stream", |stream| &stream.name);
                let message = self.atoms.intern(&format!("{name}: {error}"));
                self.error(atom!("system_error"), &[message.term()])
            }
        }
    }
}
