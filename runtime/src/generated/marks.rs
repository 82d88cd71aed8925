//! Where a program that was built for profiling is, and the thread that samples that.
//!
//! The code stores the number of the predicate that runs. A call from one group of mutually
//! recursive predicates into another also stores the caller, so the chain of callers can be read
//! back with each recursion shown once. Predicates count from 1.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;
use std::{env, fs, thread};

use ferrolog_core::remainder::LEAVING_OBSERVER;

/// The time between samples.
const PERIOD: Duration = Duration::from_millis(1);

const VISITED: u32 = 1 << 31;

/// A mark, and the caller that was stored with it.
#[inline(always)]
fn split(current: u32) -> (u32, Option<u32>) {
    match current & VISITED {
        0 => (current, None),
        _ => (current & 0xffff, Some((current ^ VISITED) >> 16)),
    }
}

/// The marks of a program with fewer than `N` predicates.
pub struct Marks<const N: usize> {
    /// Twice the predicate that runs, and one more if that is specialised code.
    /// The highest bit says that its caller is here too: see [`Marks::visit`].
    current: AtomicU32,
    /// By group.
    callers: [AtomicU32; N],
    /// By predicate: how often its specialised code has left.
    leavings: [AtomicU32; N],
    /// By predicate.
    groups: [u32; N],
    /// The mark of each specialised version.
    versions: &'static [u32],
}

impl<const N: usize> Marks<N> {
    /// The variable that names the file for the samples.
    const OUTPUT: &str = "FERROLOG_SAMPLES";

    /// Takes the group of each predicate, and the mark of each version.
    pub const fn new(groups: [u32; N], versions: &'static [u32]) -> Self {
        let (callers, leavings) = (
            [const { AtomicU32::new(0) }; N],
            [const { AtomicU32::new(0) }; N],
        );
        Marks {
            current: AtomicU32::new(0),
            callers,
            leavings,
            groups,
            versions,
        }
    }

    /// This code runs now.
    #[inline(always)]
    pub fn at(&self, mark: u32) {
        self.current.store(mark, Relaxed);
    }

    /// A predicate calls into another group.
    #[inline(always)]
    pub fn call(&self, caller: u32, group: usize) {
        self.callers[group].store(caller, Relaxed);
    }

    /// [`Marks::call`] and [`Marks::at`] in one store, for a mark below 65,536 and a caller below
    /// half that.
    #[inline(always)]
    pub fn visit(&self, caller: u32, mark: u32) {
        self.at(VISITED | caller << 16 | mark);
    }

    /// This code runs now, perhaps for a caller that did not know it at build time.
    #[inline(always)]
    pub fn arrive(&self, mark: u32) {
        let (before, visitor) = split(self.current.load(Relaxed));
        let caller = before / 2;
        if let Some(visitor) = visitor {
            self.call(visitor, self.groups[caller as usize] as usize);
        }
        if caller != mark / 2 {
            let group = self.groups[mark as usize / 2];
            if self.groups[caller as usize] != group {
                self.call(caller, group as usize);
            }
        }
        self.at(mark);
    }

    /// A version has left, and general code goes on for it.
    fn leave(&self, version: u32) {
        let predicate = self.versions[version as usize] / 2;
        self.leavings[predicate as usize].fetch_add(1, Relaxed);
        self.arrive(2 * predicate);
    }

    /// The mark, then the callers from the nearest on.
    fn sample(&self) -> Vec<u32> {
        let (mark, mut nearest) = split(self.current.load(Relaxed));
        let (mut chain, mut groups) = (vec![mark], vec![self.groups[mark as usize / 2]]);
        while let Some(caller) = groups.last().map(|&it| {
            nearest
                .take()
                .unwrap_or_else(|| self.callers[it as usize].load(Relaxed))
        }) && caller != 0
            && !groups.contains(&self.groups[caller as usize])
        {
            chain.push(caller);
            groups.push(self.groups[caller as usize]);
        }
        chain
    }

    /// Runs a program while it is sampled. The file gets a line for each chain, with its count
    /// first, and one for each predicate that has left: `left`, its number and how often.
    pub fn sampled(&'static self, program: impl FnOnce() -> ExitCode) -> ExitCode {
        LEAVING_OBSERVER.get_or_init(|| Box::new(|version| self.leave(version)));
        let is_running = AtomicBool::new(true);
        let (status, counts) = thread::scope(|scope| {
            let sampler = thread::Builder::new().spawn_scoped(scope, || {
                let mut counts = BTreeMap::<_, u64>::new();
                while is_running.load(Relaxed) {
                    *counts.entry(self.sample()).or_default() += 1;
                    thread::sleep(PERIOD);
                }
                counts
            });
            let status = program();
            is_running.store(false, Relaxed);
            (status, sampler.ok().and_then(|it| it.join().ok()))
        });
        // Whoever asked for the samples reports that they are missing.
        if let (Some(counts), Some(path)) = (counts, env::var_os(Self::OUTPUT)) {
            let _ = fs::write(Path::new(&path), self.report(&counts));
        }
        status
    }

    fn report(&self, counts: &BTreeMap<Vec<u32>, u64>) -> String {
        let mut text = String::new();
        for (chain, count) in counts {
            let chain: Vec<String> = chain.iter().map(u32::to_string).collect();
            let _ = writeln!(text, "{count} {}", chain.join(" "));
        }
        let leavings = self.leavings.iter().map(|it| it.load(Relaxed)).enumerate();
        for (predicate, count) in leavings.filter(|it| it.1 > 0) {
            let _ = writeln!(text, "left {predicate} {count}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::Marks;

    #[test]
    fn a_sample_has_each_recursion_once() {
        // 1 calls 2, which recurses with 3; that calls 4 through a closure.
        let marks = Marks::new([0, 1, 2, 2, 3], &[]);
        marks.arrive(2);
        marks.call(1, 2);
        marks.arrive(4);
        marks.arrive(6);
        marks.arrive(9);
        assert_eq!(marks.sample(), [9, 3, 1]);
    }

    #[test]
    fn a_visit_keeps_its_caller_when_the_code_leaves() {
        let marks = Marks::new([0, 1, 2, 3, 4], &[5, 7]);
        marks.call(1, 2);
        marks.visit(2, 7);
        assert_eq!(marks.sample(), [7, 2, 1]);
        marks.leave(1);
        assert_eq!(marks.sample(), [6, 2, 1]);
        marks.arrive(8);
        assert_eq!(marks.sample(), [8, 3, 2, 1]);
    }
}
