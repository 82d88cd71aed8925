//! What the standard library does not offer on every operating system.

#[cfg(not(unix))]
pub(super) use other::{
    exists, file_kind, host_name, may, mode, os_version, send_signal, set_mode, shell, statuses,
    symbolic_link,
};
#[cfg(unix)]
pub(super) use unix::{
    exists, file_kind, host_name, may, mode, os_version, send_signal, set_mode, shell, statuses,
    symbolic_link,
};

/// A kind of access, as its bit in a Unix file mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read = 4,
    Write = 2,
    Execute = 1,
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, FileType, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::{Command, ExitStatus};

    use rustix::process::{self, Pid, Signal};

    use super::Access;

    pub fn host_name() -> String {
        rustix::system::uname()
            .nodename()
            .to_string_lossy()
            .into_owned()
    }

    pub fn os_version() -> String {
        let system = rustix::system::uname();
        [system.sysname(), system.release()]
            .map(|part| part.to_string_lossy())
            .join(" ")
    }

    pub fn shell(program: Option<&str>, script: &str) -> Command {
        let mut command = Command::new(program.unwrap_or("/bin/sh"));
        if !script.is_empty() {
            command.args(["-c", script]);
        }
        command
    }

    /// The exit code, or 128 plus the signal; and the status as `wait(2)` gives it.
    pub fn statuses(status: ExitStatus) -> (i32, i32) {
        let code = status.code().or(status.signal().map(|signal| 128 + signal));
        (code.unwrap_or(-1), status.into_raw())
    }

    pub fn may(access: Access, file: &Metadata) -> bool {
        let is_group = |group: &process::Gid| group.as_raw() == file.gid();
        let user = process::geteuid();
        let shift = if user.is_root() {
            return access != Access::Execute || file.is_dir() || file.mode() & 0o111 != 0;
        } else if user.as_raw() == file.uid() {
            6
        } else if is_group(&process::getegid())
            || process::getgroups()
                .unwrap_or_default()
                .iter()
                .any(is_group)
        {
            3
        } else {
            0
        };
        (file.mode() >> shift) & access as u32 != 0
    }

    pub fn exists(path: &Path) -> bool {
        rustix::fs::access(path, rustix::fs::Access::EXISTS).is_ok()
    }

    pub fn mode(path: &Path) -> io::Result<u32> {
        Ok(path.metadata()?.mode() & 0o7777)
    }

    pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(mode))
    }

    pub fn symbolic_link(old: &Path, new: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(old, new)
    }

    pub fn file_kind(kind: FileType) -> &'static str {
        let kinds = [
            (kind.is_file(), "regular"),
            (kind.is_dir(), "directory"),
            (kind.is_fifo(), "fifo"),
            (kind.is_socket(), "socket"),
            (kind.is_char_device(), "character_device"),
            (kind.is_block_device(), "block_device"),
        ];
        kinds
            .iter()
            .find(|kind| kind.0)
            .map_or("unknown", |kind| kind.1)
    }

    /// The signal is a number, or a name such as `SIGINT`.
    pub fn send_signal(process: i32, signal: &str) -> io::Result<()> {
        let process = Pid::from_raw(process.max(0)).ok_or(io::ErrorKind::InvalidInput)?;
        let signal = match signal {
            "0" => return Ok(process::test_kill_process(process)?),
            "SIGHUP" => Signal::HUP,
            "SIGINT" => Signal::INT,
            "SIGQUIT" => Signal::QUIT,
            "SIGABRT" => Signal::ABORT,
            "SIGKILL" => Signal::KILL,
            "SIGUSR1" => Signal::USR1,
            "SIGUSR2" => Signal::USR2,
            "SIGPIPE" => Signal::PIPE,
            "SIGALRM" => Signal::ALARM,
            "SIGTERM" => Signal::TERM,
            "SIGCHLD" => Signal::CHILD,
            "SIGCONT" => Signal::CONT,
            "SIGSTOP" => Signal::STOP,
            "SIGTSTP" => Signal::TSTP,
            number => number
                .parse()
                .ok()
                .and_then(Signal::from_named_raw)
                .ok_or(io::ErrorKind::InvalidInput)?,
        };
        Ok(process::kill_process(process, signal)?)
    }
}

#[cfg(not(unix))]
mod other {
    use std::fs::{FileType, Metadata};
    use std::io;
    use std::path::Path;
    use std::process::{Command, ExitStatus};

    use super::Access;

    pub fn host_name() -> String {
        std::env::var("COMPUTERNAME").unwrap_or_else(|_| "localhost".to_owned())
    }

    pub fn os_version() -> String {
        std::env::consts::OS.to_owned()
    }

    pub fn shell(_program: Option<&str>, script: &str) -> Command {
        let mut command = Command::new("cmd");
        if !script.is_empty() {
            command.args(["/C", script]);
        }
        command
    }

    pub fn statuses(status: ExitStatus) -> (i32, i32) {
        let code = status.code().unwrap_or(-1);
        (code, code)
    }

    pub fn may(access: Access, file: &Metadata) -> bool {
        access != Access::Write || !file.permissions().readonly()
    }

    pub fn file_kind(kind: FileType) -> &'static str {
        if kind.is_dir() {
            "directory"
        } else {
            "regular"
        }
    }

    pub fn exists(path: &Path) -> bool {
        path.exists()
    }

    pub fn mode(_path: &Path) -> io::Result<u32> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn symbolic_link(_old: &Path, _new: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn send_signal(_process: i32, _signal: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
