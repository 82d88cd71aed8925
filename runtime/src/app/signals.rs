//! The signals that end a program. The main thread waits for one while the machine runs on
//! another, so the answer is prompt whatever the machine is doing.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use ferrolog_core::streams::{KeyMode, Sinks};
use ferrolog_machine::process::ignores_signal;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::{Handle, Signals};
use signal_hook::low_level::emulate_default_handler;

/// How long a reader that does not read can put off the end.
const PATIENCE: Duration = Duration::from_secs(1);

static CONTROL_C_INTERRUPTS: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C set a flag, and no longer end the program.
pub(super) fn interrupt_on_control_c(flag: &Arc<AtomicBool>) -> io::Result<()> {
    signal_hook::flag::register(SIGINT, Arc::clone(flag))?;
    CONTROL_C_INTERRUPTS.store(true, Ordering::SeqCst);
    Ok(())
}

/// Does what Ctrl-C would have done, had a line editor not taken it as a key.
pub(super) fn pass_on_control_c(flag: &AtomicBool) {
    if CONTROL_C_INTERRUPTS.load(Ordering::SeqCst) {
        flag.store(true, Ordering::Relaxed);
    } else if !ignores_signal(SIGINT) {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::INT);
        // The main thread ends the process meanwhile.
        thread::sleep(2 * PATIENCE);
    }
}

/// Without signals to wait for, as when no descriptor is left, they act as they always do.
pub(super) struct Watch(Option<Signals>);

/// Ends the watch when it is dropped.
pub(super) struct Running(Option<Handle>);

impl Watch {
    /// A signal that the parent chose to have ignored, as `nohup` does, stays so.
    pub fn begin() -> (Watch, Running) {
        let ending = [SIGHUP, SIGINT, SIGTERM].into_iter();
        let signals = Signals::new(ending.filter(|&signal| !ignores_signal(signal))).ok();
        let running = Running(signals.as_ref().map(Signals::handle));
        (Watch(signals), running)
    }

    /// Returns once the program has ended by itself.
    pub fn keep(self, sinks: &Sinks) {
        let Some(mut signals) = self.0 else {
            return;
        };
        let ends =
            |&signal: &c_int| signal != SIGINT || !CONTROL_C_INTERRUPTS.load(Ordering::SeqCst);
        let received = signals.forever().find(ends);
        if let Some(signal) = received.or_else(|| signals.pending().find(ends)) {
            end(signal, sinks);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.iter().for_each(Handle::close);
    }
}

/// Dies of the signal, so that a shell knows the cause.
fn end(signal: c_int, sinks: &Sinks) {
    let timer = thread::Builder::new().stack_size(1 << 16);
    let _ = timer.spawn(move || {
        thread::sleep(PATIENCE);
        emulate_default_handler(signal)
    });
    KeyMode::leave_for_good();
    sinks.write_last_lines();
    let _ = emulate_default_handler(signal);
}
