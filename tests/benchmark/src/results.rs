//! What was measured, and the ratios and means that follow from it.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::suites::Suite;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
    /// The run was cut short, so its figures are lower bounds.
    pub was_stopped: bool,
}

pub struct Row {
    pub name: String,
    pub build: Duration,
    pub ours: Timing,
    /// In the order of the suite's rivals; none for one that cannot run it.
    pub rivals: Vec<Option<Timing>>,
}

pub struct Section {
    pub suite: &'static Suite,
    pub rows: Vec<Row>,
}

/// How many times as fast as a rival Ferrolog is.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub value: f64,
    pub is_lower_bound: bool,
}

impl Row {
    /// Against the fastest rival.
    pub fn ratio(&self) -> Ratio {
        // Some systems count processor time in ticks, and report none for a very short run.
        const SHORTEST: f64 = 0.0001;
        let rivals = self.rivals.iter().flatten();
        let fastest = rivals.min_by(|left, right| left.seconds.total_cmp(&right.seconds));
        let fastest = fastest.expect("every suite has a rival");
        Ratio {
            value: fastest.seconds.max(SHORTEST) / self.ours.seconds.max(SHORTEST),
            is_lower_bound: fastest.was_stopped,
        }
    }
}

impl Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_lower_bound { "> " } else { "" };
        let decimals = if self.value < 1.0 { 2 } else { 1 };
        write!(formatter, "{sign}{:.decimals$}×", self.value)
    }
}

/// The geometric mean of the rows' ratios, if there are any.
pub fn mean<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Option<Ratio> {
    let ratios: Vec<_> = rows.into_iter().map(Row::ratio).collect();
    let logarithms: f64 = ratios.iter().map(|ratio| ratio.value.ln()).sum();
    (!ratios.is_empty()).then(|| Ratio {
        value: (logarithms / ratios.len() as f64).exp(),
        is_lower_bound: ratios.iter().any(|ratio| ratio.is_lower_bound),
    })
}

/// The rows that the chart and the overall mean cover.
pub fn headline_rows(sections: &[Section]) -> Vec<&Row> {
    let headline = sections.iter().filter(|section| section.suite.is_headline);
    headline.flat_map(|section| &section.rows).collect()
}

#[cfg(test)]
pub mod tests {
    use super::{Duration, Row, Section, Timing, headline_rows, mean};
    use crate::suites::SUITES;

    fn row(name: &str, ours: f64, rivals: &[f64]) -> Row {
        let timing = |seconds| Timing {
            seconds,
            peak_bytes: 5 << 20,
            was_stopped: seconds >= 15.0,
        };
        Row {
            name: name.into(),
            build: Duration::from_millis(2500),
            ours: timing(ours),
            rivals: rivals.iter().copied().map(timing).map(Some).collect(),
        }
    }

    /// Two headline programs at 2 and 8 times, and one whose rival was stopped.
    pub fn sample() -> [Section; 2] {
        let programs = vec![row("tak", 0.5, &[1.0, 3.0]), row("a<b", 0.05, &[2.0, 0.4])];
        let clpfd = vec![row("queens", 0.25, &[15.0])];
        [(&SUITES[0], programs), (&SUITES[2], clpfd)].map(|(suite, rows)| Section { suite, rows })
    }

    #[test]
    fn the_mean_is_geometric_and_against_the_faster_rival() {
        let sections = sample();
        assert_eq!(mean(headline_rows(&sections)).unwrap().to_string(), "4.0×");
        assert!(mean([]).is_none());
    }

    #[test]
    fn a_stopped_rival_bounds_the_ratio_only_if_it_was_the_fastest() {
        let (bounded, exact) = (row("a", 1.0, &[16.0]), row("b", 1.0, &[0.25, 16.0]));
        assert_eq!(bounded.ratio().to_string(), "> 16.0×");
        assert_eq!(exact.ratio().to_string(), "0.25×");
        assert_eq!(mean([&bounded, &exact]).unwrap().to_string(), "> 2.0×");
    }
}
