//! The devices behind output streams, and the finished lines that wait for them.
//!
//! Another thread can reach those lines, so a signal need not wait for the machine to save them.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Drain;
use crate::errands::LOOK_FOR_INTERRUPT;

/// Output is passed on in blocks of about this size.
pub(super) const BLOCK: usize = 16 << 10;

pub(super) enum Device {
    File(File),
    /// When it is full, a write keeps the rest and gives `WouldBlock`: see [`Sink::drain`].
    Pipe(Box<dyn Drain>),
    Writer(Box<dyn Write + Send>),
}

#[derive(Clone)]
pub(super) struct Sink(Arc<Mutex<Outlet>>);

struct Outlet {
    device: Device,
    lines: Vec<u8>,
    /// How much of them a pipe has taken.
    sent: usize,
}

/// The sinks of one program, oldest first.
#[derive(Clone, Default)]
pub struct Sinks(Arc<Mutex<Vec<Weak<Mutex<Outlet>>>>>);

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Outlet {
    fn clear(&mut self) {
        self.sent = 0;
        self.lines.clear();
        self.lines.shrink_to(2 * BLOCK);
    }

    /// Writes the lines, and then more. What the device refuses is dropped.
    fn write(&mut self, more: &[u8]) -> io::Result<()> {
        if self.lines.is_empty() && more.is_empty() {
            return Ok(());
        }
        let device: &mut dyn Write = match &mut self.device {
            Device::File(file) => file,
            Device::Writer(writer) => writer,
            Device::Pipe(pipe) => {
                self.lines.extend_from_slice(more);
                let offered = offer(pipe, &self.lines, &mut self.sent);
                if !offered.as_ref().is_err_and(is_full) {
                    self.clear();
                }
                return offered;
            }
        };
        let result = if self.lines.is_empty() || more.len() > BLOCK {
            let lines = device.write_all(&self.lines);
            lines.and_then(|()| device.write_all(more))
        } else {
            self.lines.extend_from_slice(more);
            device.write_all(&self.lines)
        };
        let result = result.and_then(|()| device.flush());
        self.clear();
        result
    }
}

/// Writes as much as a pipe has room for, and counts it as sent.
fn offer(pipe: &mut dyn Write, bytes: &[u8], sent: &mut usize) -> io::Result<()> {
    while *sent < bytes.len() {
        *sent += pipe.write(&bytes[*sent..])?;
    }
    Ok(())
}

pub(super) fn is_full(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

impl Sink {
    pub fn new(device: Device) -> Sink {
        let (lines, sent) = (Vec::new(), 0);
        Sink(Arc::new(Mutex::new(Outlet {
            device,
            lines,
            sent,
        })))
    }

    /// Takes finished lines, which wait until they fill a block.
    pub fn hold(&self, lines: &[u8]) -> io::Result<()> {
        let mut outlet = lock(&self.0);
        if outlet.lines.len() + lines.len() >= BLOCK {
            return outlet.write(lines);
        }
        outlet.lines.extend_from_slice(lines);
        Ok(())
    }

    /// Writes the lines that wait, and then these bytes.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        lock(&self.0).write(bytes)
    }

    pub fn is_pipe(&self) -> bool {
        matches!(lock(&self.0).device, Device::Pipe(_))
    }

    /// Waits until a pipe has taken all that is kept for it. An interrupt drops the rest.
    pub fn drain(&self, is_interrupted: impl Fn() -> bool) -> io::Result<()> {
        let wait = match &lock(&self.0).device {
            Device::Pipe(pipe) => pipe.waiter()?,
            _ => return Ok(()),
        };
        loop {
            match self.write(&[]) {
                Err(error) if is_full(&error) => wait(LOOK_FOR_INTERRUPT),
                written => return written,
            }
            if is_interrupted() {
                lock(&self.0).clear();
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
    }

    pub fn seek(&self, target: SeekFrom) -> io::Result<u64> {
        match &mut lock(&self.0).device {
            Device::File(file) => file.seek(target),
            Device::Writer(_) | Device::Pipe(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

impl Sinks {
    pub(super) fn add(&self, sink: &Sink) {
        let mut sinks = lock(&self.0);
        if sinks.len() == sinks.capacity() {
            sinks.retain(|sink| sink.strong_count() > 0);
            let open = sinks.len();
            sinks.reserve(open);
        }
        sinks.push(Arc::downgrade(&sink.0));
    }

    /// Writes the lines that wait, for a process that is about to end. Any later write blocks,
    /// so that none is cut short.
    pub fn write_last_lines(&self) {
        let sinks = lock(&self.0);
        // Standard output comes last, as its reader may keep it waiting.
        for sink in sinks.iter().rev().filter_map(Weak::upgrade) {
            let _ = Sink(Arc::clone(&sink)).drain(|| false);
            let mut outlet = lock(&sink);
            let _ = outlet.write(&[]);
            std::mem::forget(outlet);
        }
        std::mem::forget(sinks);
    }
}
