//! Reading a terminal key by key.

#[cfg(unix)]
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

/// While this lives, standard input delivers each key without waiting for a newline.
pub(crate) struct KeyMode {
    #[cfg(unix)]
    saved: Termios,
}

#[cfg(unix)]
impl KeyMode {
    /// `None` unless standard input is a terminal.
    pub fn enter(echo: bool) -> Option<KeyMode> {
        let saved = tcgetattr(std::io::stdin()).ok()?;
        let mut settings = saved.clone();
        settings.local_modes.remove(LocalModes::ICANON);
        settings.local_modes.set(LocalModes::ECHO, echo);
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(std::io::stdin(), OptionalActions::Now, &settings).ok()?;
        Some(KeyMode { saved })
    }
}

#[cfg(unix)]
impl Drop for KeyMode {
    fn drop(&mut self) {
        // Fails only if the terminal is gone.
        let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &self.saved);
    }
}

#[cfg(not(unix))]
impl KeyMode {
    pub fn enter(_echo: bool) -> Option<KeyMode> {
        None
    }
}
