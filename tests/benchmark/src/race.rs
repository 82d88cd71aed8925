//! Who runs when: rounds that take turns, so that a slow spell of the machine hits everyone.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::results::Timing;
use crate::systems::Entrant;

/// A run of Ferrolog's that lasts longer is a failure.
const OUR_LIMIT: Duration = Duration::from_secs(120);
/// A rival is stopped once it has had both this long and `DECISIVE_RATIO` times Ferrolog's time.
const PATIENCE: Duration = Duration::from_secs(15);
const DECISIVE_RATIO: f64 = 50.0;
/// A rival that takes longer runs only once.
const SLOW_SECONDS: f64 = 5.0;
/// So does a rival that takes this many times as long as another.
const FAR_BEHIND: f64 = 1.5;

/// The best timing of each entrant. The first is Ferrolog, and the rest are its rivals.
pub fn race(
    entrants: &[Entrant],
    rounds: u32,
    mut time: impl FnMut(&Entrant, Duration) -> Result<Timing>,
) -> Result<Vec<Timing>> {
    let mut best: Vec<Timing> = Vec::new();
    for round in 0..rounds {
        for (place, entrant) in entrants.iter().enumerate() {
            let is_ours = place == 0;
            if round > 0 && !is_ours && has_had_enough(&best[place], &best[1..]) {
                continue;
            }
            let limit = if is_ours {
                OUR_LIMIT
            } else {
                PATIENCE.max(Duration::from_secs_f64(DECISIVE_RATIO * best[0].seconds))
            };
            let timing = time(entrant, limit)?;
            ensure!(
                !(is_ours && timing.was_stopped),
                "Ferrolog did not finish in {OUR_LIMIT:?}"
            );
            if round == 0 {
                best.push(timing);
            } else if !timing.was_stopped && timing.seconds < best[place].seconds {
                best[place] = timing;
            }
        }
    }
    Ok(best)
}

fn has_had_enough(rival: &Timing, rivals: &[Timing]) -> bool {
    let is_far_ahead = |other: &Timing| FAR_BEHIND * other.seconds < rival.seconds;
    rival.was_stopped || rival.seconds > SLOW_SECONDS || rivals.iter().any(is_far_ahead)
}

#[cfg(test)]
mod tests {
    use super::{Duration, Entrant, Result, Timing, race};
    use crate::systems::System::{self, Ferrolog, Gplc, Swipl};

    /// Plays the runs in order; each says who must be asked, and how long they would take.
    fn play(systems: &[System], rounds: u32, script: &[(System, f64)]) -> Result<Vec<f64>> {
        let entrant = |&system| Entrant {
            system,
            executable: "unused".into(),
            arguments: Vec::new(),
        };
        let entrants: Vec<_> = systems.iter().map(entrant).collect();
        let mut script = script.iter();
        let best = race(&entrants, rounds, |entrant, limit: Duration| {
            let &(system, seconds) = script.next().expect("a run too many");
            assert_eq!(entrant.system, system);
            Ok(Timing {
                seconds: seconds.min(limit.as_secs_f64()),
                peak_bytes: 0,
                was_stopped: seconds > limit.as_secs_f64(),
            })
        })?;
        assert_eq!(script.next(), None);
        Ok(best.iter().map(|timing| timing.seconds).collect())
    }

    #[test]
    fn rounds_take_turns_and_drop_a_rival_far_behind() {
        let first = [(Ferrolog, 0.2), (Gplc, 1.0), (Swipl, 3.0)];
        let script = [&first[..], &[(Ferrolog, 0.1), (Gplc, 1.2)]].concat();
        let best = play(&[Ferrolog, Gplc, Swipl], 2, &script).unwrap();
        assert_eq!(best, [0.1, 1.0, 3.0]);
    }

    #[test]
    fn a_slow_rival_is_stopped_and_runs_once() {
        let script = [(Ferrolog, 0.5), (Swipl, 400.0), (Ferrolog, 0.6)];
        assert_eq!(play(&[Ferrolog, Swipl], 2, &script).unwrap(), [0.5, 25.0]);
    }

    #[test]
    fn ferrolog_must_finish() {
        let error = play(&[Ferrolog, Swipl], 1, &[(Ferrolog, 400.0)]).unwrap_err();
        assert_eq!(error.to_string(), "Ferrolog did not finish in 120s");
    }
}
