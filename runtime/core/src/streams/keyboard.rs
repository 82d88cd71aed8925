//! Reading a terminal key by key.

#[cfg(unix)]
pub use unix::KeyMode;

#[cfg(unix)]
mod unix {
    use std::io::stdin;
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use rustix::termios::{
        LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
    };

    /// The settings to go back to, one for each [`KeyMode`], oldest first.
    static SAVED: Mutex<Vec<Termios>> = Mutex::new(Vec::new());

    fn saved() -> MutexGuard<'static, Vec<Termios>> {
        SAVED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn restore(settings: Option<&Termios>) {
        // Fails only if the terminal is gone.
        let _ = settings.map(|settings| tcsetattr(stdin(), OptionalActions::Now, settings));
    }

    /// Puts the settings of the terminal back when it is dropped, or a signal ends the process.
    pub struct KeyMode(());

    impl KeyMode {
        /// Leaves the changing to the caller. `None` unless standard input is a terminal.
        pub fn save() -> Option<KeyMode> {
            saved().push(tcgetattr(stdin()).ok()?);
            Some(KeyMode(()))
        }

        /// Makes standard input deliver each key without waiting for a newline.
        pub fn enter(echo: bool) -> Option<KeyMode> {
            let mode = KeyMode::save()?;
            let saved = saved();
            let mut settings = saved.last()?.clone();
            settings.local_modes.remove(LocalModes::ICANON);
            settings.local_modes.set(LocalModes::ECHO, echo);
            settings.special_codes[SpecialCodeIndex::VMIN] = 1;
            tcsetattr(stdin(), OptionalActions::Now, &settings).ok()?;
            Some(mode)
        }

        /// Whether someone has changed how the terminal delivers its keys.
        pub fn is_entered() -> bool {
            !saved().is_empty()
        }

        /// Undoes every mode, for a process that is about to end. Any later change blocks.
        pub fn leave_for_good() {
            let saved = saved();
            restore(saved.first());
            std::mem::forget(saved);
        }
    }

    impl Drop for KeyMode {
        fn drop(&mut self) {
            let mut saved = saved();
            restore(saved.pop().as_ref());
        }
    }
}

#[cfg(not(unix))]
pub struct KeyMode;

#[cfg(not(unix))]
impl KeyMode {
    pub fn enter(_echo: bool) -> Option<KeyMode> {
        None
    }
}
