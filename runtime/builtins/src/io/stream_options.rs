//! The options of `open/4` and `set_stream/2`.

use ferrolog_core::errors;
use ferrolog_core::options::Setting;
use ferrolog_core::streams::{
    self, Buffering, ByteOrder, Channel, Content, EofAction, Mode, Recoding, STREAMS, StreamId,
};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Atom, Machine, Outcome};

pub(super) const CONTENTS: [(Atom, Content); 2] = [
    (atom!("text"), Content::Text),
    (atom!("binary"), Content::Binary),
];
pub(super) const EOF_ACTIONS: [(Atom, EofAction); 3] = [
    (atom!("error"), EofAction::Error),
    (atom!("eof_code"), EofAction::EofCode),
    (atom!("reset"), EofAction::Reset),
];
/// GNU Prolog's names, then SWI-Prolog's.
pub(super) const BUFFERINGS: [(Atom, Buffering); 5] = [
    (atom!("none"), Buffering::None),
    (atom!("line"), Buffering::Line),
    (atom!("block"), Buffering::Block),
    (atom!("false"), Buffering::None),
    (atom!("full"), Buffering::Block),
];
/// Whether each encoding has one byte to a character.
const ENCODINGS: [(Atom, bool); 6] = [
    (atom!("utf8"), false),
    (atom!("text"), false),
    (atom!("UTF-8"), false),
    (atom!("iso_latin_1"), true),
    (atom!("octet"), true),
    (atom!("ascii"), true),
];

const UTF16: [(&str, ByteOrder); 6] = [
    ("utf16be", ByteOrder::Big),
    ("unicode_be", ByteOrder::Big),
    ("UTF-16BE", ByteOrder::Big),
    ("utf16le", ByteOrder::Little),
    ("unicode_le", ByteOrder::Little),
    ("UTF-16LE", ByteOrder::Little),
];
const LOCKS: [(&str, Lock); 5] = [
    ("none", Lock::None),
    ("read", Lock::Shared),
    ("shared", Lock::Shared),
    ("write", Lock::Exclusive),
    ("exclusive", Lock::Exclusive),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lock {
    None,
    Shared,
    Exclusive,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Newline {
    Posix,
    Dos,
    Detect,
}

/// A checked option of `open/4` or `set_stream/2`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Content(Content),
    Latin1(bool),
    EofAction(EofAction),
    Buffering(Buffering),
    Reposition(bool),
    Alias(Atom),
    Mirror(StreamId),
    Utf16(ByteOrder),
    Newline(Newline),
    Terminal(bool),
    Column(usize),
    FileName(Atom),
    // Only opening a file acts on these.
    ByteOrderMark(bool),
    Lock(Lock),
    Wait(bool),
}

impl Change {
    pub fn of(machine: &mut Machine, option: Setting) -> Outcome<Option<Change>> {
        Ok(Some(match option.name {
            atom!("type") => Change::Content(option.choice(machine, &CONTENTS)?),
            atom!("encoding") if ENCODINGS.iter().any(|it| it.0.term() == option.value) => {
                Change::Latin1(option.choice(machine, &ENCODINGS)?)
            }
            atom!("encoding") => Change::Utf16(option.word(machine, &UTF16)?),
            atom!("eof_action") => Change::EofAction(option.choice(machine, &EOF_ACTIONS)?),
            atom!("buffering") | atom!("buffer") => {
                Change::Buffering(option.choice(machine, &BUFFERINGS)?)
            }
            atom!("reposition") => Change::Reposition(option.switch(machine)?),
            atom!("mirror") => Change::Mirror(streams::output_stream(machine, option.value)?),
            atom!("alias") => match option.value.as_atom() {
                Some(alias) => Change::Alias(alias),
                None => return option.choice(machine, &[]),
            },
            _ if machine.program.dialect.choices().ignores_unknown_options => {
                return Change::of_swi(machine, option);
            }
            _ => return option.refuse(machine),
        }))
    }

    fn of_swi(machine: &mut Machine, option: Setting) -> Outcome<Option<Change>> {
        let newlines = [
            ("posix", Newline::Posix),
            ("dos", Newline::Dos),
            ("detect", Newline::Detect),
        ];
        Ok(Some(match &*machine.atoms.shared_text(option.name) {
            "bom" => Change::ByteOrderMark(option.switch(machine)?),
            "lock" => Change::Lock(option.word(machine, &LOCKS)?),
            "wait" => Change::Wait(option.switch(machine)?),
            "newline" => Change::Newline(option.word(machine, &newlines)?),
            "tty" => Change::Terminal(option.switch(machine)?),
            "line_position" => Change::Column(option.count(machine, u32::MAX as usize)?),
            "file_name" => {
                let name = expect_text(machine, option.value)?;
                Change::FileName(machine.atoms.intern(&name))
            }
            _ => return option.unknown(machine).map(|()| None),
        }))
    }

    /// Adds this to how a stream's text is recoded; false if it does not concern that.
    pub fn add_to(self, recoding: &mut Recoding, mode: Mode) -> bool {
        match self {
            Change::Utf16(order) => recoding.utf16 = Some(order),
            Change::Newline(Newline::Detect) => recoding.has_returns = mode == Mode::Read,
            Change::Newline(newline) => recoding.has_returns = newline == Newline::Dos,
            _ => return false,
        }
        true
    }

    pub fn apply(self, machine: &mut Machine, id: StreamId) -> Outcome {
        let stream = streams::stream(machine, id)?;
        match self {
            Change::Content(content) => stream.set_content(content),
            Change::Latin1(latin1) => {
                if let Some(recoding) = stream.output().and_then(|it| it.recoding.as_mut()) {
                    recoding.utf16 = None;
                }
                stream.set_latin1(latin1 || stream.content == Content::Binary)
            }
            Change::EofAction(action) => stream.eof_action = action,
            Change::Buffering(buffering) => stream
                .output()
                .into_iter()
                .for_each(|output| output.set_buffering(buffering)),
            Change::Reposition(allowed) => stream.reposition &= allowed,
            Change::Mirror(mirror) if mirror == id || stream.mirrors.contains(&mirror) => {}
            Change::Mirror(mirror) => stream.mirrors.push(mirror),
            Change::Alias(alias) => machine.services[&STREAMS].set_alias(alias, id),
            Change::Utf16(_) | Change::Newline(_) => {
                let mut recoding = stream
                    .output()
                    .and_then(|it| it.recoding)
                    .unwrap_or_default();
                self.add_to(&mut recoding, stream.mode);
                return recode(machine, id, recoding);
            }
            Change::Terminal(is_terminal) => stream.is_terminal = Some(is_terminal),
            Change::Column(column) => stream.position().column = column,
            Change::FileName(name) => {
                let name = machine.atoms.text(name).to_owned();
                let stream = streams::stream(machine, id)?;
                (stream.name, stream.is_file) = (name, true);
            }
            Change::ByteOrderMark(_) | Change::Lock(_) | Change::Wait(_) => {}
        }
        Ok(())
    }
}

/// Gives a stream another encoding or other line ends. Of inputs, only a file can have them.
pub(super) fn recode(machine: &mut Machine, id: StreamId, recoding: Recoding) -> Outcome {
    let recoding = (recoding != Recoding::default()).then_some(recoding);
    let done = match &mut streams::stream(machine, id)?.channel {
        Channel::Input(input) => recoding.map_or(Ok(()), |it| input.recode(it)),
        Channel::Output(output) => {
            output.recoding = recoding;
            Ok(())
        }
    };
    done.map_err(|error| match error.kind() {
        std::io::ErrorKind::Unsupported => {
            let stream = streams::stream_term(machine, id);
            errors::permission_error(machine, atom!("encoding"), atom!("stream"), stream)
        }
        _ => streams::stream_failure(machine, id, &error),
    })
}
