//! Devices that can say whether a read or a write would wait, so that an interrupt can end the wait.

use std::io::{self, Read, Write};
#[cfg(unix)]
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};

pub trait Pipe: Read + Send {
    /// Waits up to this long for bytes, the end or an error, and says whether one has come.
    fn is_ready_within(&self, patience: Duration) -> bool;
}

#[cfg(unix)]
impl<T: Read + Send + AsFd> Pipe for T {
    fn is_ready_within(&self, patience: Duration) -> bool {
        is_ready(self.as_fd(), PollFlags::IN, patience)
    }
}

#[cfg(not(unix))]
impl<T: Read + Send> Pipe for T {
    fn is_ready_within(&self, _: Duration) -> bool {
        true
    }
}

/// The end of a pipe that this process alone writes to.
pub trait Drain: Write + Send {
    /// Has a write give `WouldBlock` where it would wait.
    fn stop_waiting(&self) -> io::Result<()>;

    /// What waits for room or an error, up to a time, without keeping others from the pipe.
    fn waiter(&self) -> io::Result<Box<dyn Fn(Duration)>>;
}

#[cfg(unix)]
impl<T: Write + Send + AsFd> Drain for T {
    fn stop_waiting(&self) -> io::Result<()> {
        Ok(rustix::io::ioctl_fionbio(self, true)?)
    }

    fn waiter(&self) -> io::Result<Box<dyn Fn(Duration)>> {
        let end = self.as_fd().try_clone_to_owned()?;
        Ok(Box::new(move |patience| {
            is_ready(end.as_fd(), PollFlags::OUT, patience);
        }))
    }
}

#[cfg(not(unix))]
impl<T: Write + Send> Drain for T {
    fn stop_waiting(&self) -> io::Result<()> {
        Ok(())
    }

    fn waiter(&self) -> io::Result<Box<dyn Fn(Duration)>> {
        Ok(Box::new(|_| {}))
    }
}

#[cfg(unix)]
fn is_ready(device: BorrowedFd<'_>, event: PollFlags, patience: Duration) -> bool {
    let mut wanted = [PollFd::new(&device, event)];
    let ready = poll(&mut wanted, patience.try_into().ok().as_ref());
    !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
}
