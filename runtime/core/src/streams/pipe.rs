//! Devices that can say whether a read would wait, so that an interrupt can end the wait.

use std::io::Read;
use std::time::Duration;

pub trait Pipe: Read + Send {
    /// Waits up to this long for bytes, the end or an error, and says whether one has come.
    fn is_ready_within(&self, patience: Duration) -> bool;
}

#[cfg(unix)]
impl<T: Read + Send + std::os::fd::AsFd> Pipe for T {
    fn is_ready_within(&self, patience: Duration) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};
        let mut wanted = [PollFd::new(self, PollFlags::IN)];
        let ready = poll(&mut wanted, patience.try_into().ok().as_ref());
        !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
    }
}

#[cfg(not(unix))]
impl<T: Read + Send> Pipe for T {
    fn is_ready_within(&self, _: Duration) -> bool {
        true
    }
}
