//! The clocks.

use std::time::{Duration, SystemTime};

/// The processor time that this process has used, in user and system code together.
pub fn processor_time() -> Duration {
    super::platform::processor_time()
}

/// The time since the start of 1970.
pub fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
