//! The clocks. Where there are none, time stands still.

use std::time::{Duration, Instant, SystemTime};

use ferrolog_machine::HAS_CLOCK;

/// Measures the time since it was made.
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(HAS_CLOCK.then(Instant::now))
    }

    pub fn elapsed(&self) -> Duration {
        self.0.map(|it| it.elapsed()).unwrap_or_default()
    }
}

/// The processor time that this process has used, in user and system code together.
#[cfg(unix)]
pub fn processor_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::try_from(time).unwrap_or_default()
}

/// With no processor clock at hand, the time since it was first asked for.
#[cfg(not(unix))]
pub fn processor_time() -> Duration {
    static START: std::sync::OnceLock<Stopwatch> = std::sync::OnceLock::new();
    START.get_or_init(Stopwatch::start).elapsed()
}

/// The time since the start of 1970.
pub fn since_epoch() -> Duration {
    let elapsed = HAS_CLOCK.then(|| SystemTime::UNIX_EPOCH.elapsed().ok());
    elapsed.flatten().unwrap_or_default()
}
