//! A flame graph: a bar for each chain of calls, as wide as its share of the time, on its caller's.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::samples::Samples;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
/// Of the font that the labels are in.
const CHARACTER_WIDTH: f64 = 7.3;

/// Text as it may stand in XML.
fn escaped(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    text.replace(
        |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// `names` is by predicate.
pub fn svg(samples: &Samples, names: &[String]) -> String {
    // Chains are sorted, so those with one start lie side by side.
    let (mut bars, mut before) = (BTreeMap::<&[usize], (u64, u64)>::new(), 0);
    for (chain, &times) in &samples.chains {
        for length in 1..=chain.len() {
            bars.entry(&chain[..length]).or_insert((before, 0)).1 += times;
        }
        before += times;
    }
    let height = ROW * bars.keys().map(|it| it.len()).max().unwrap_or(1);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" font-family=\"monospace\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    for (chain, (start, times)) in bars {
        let (predicate, top) = (chain[chain.len() - 1], height - ROW * chain.len());
        let [left, width] = [start, times].map(|it| WIDTH * it as f64 / samples.total as f64);
        let label: String = names[predicate]
            .chars()
            .take((width / CHARACTER_WIDTH - 0.5) as usize)
            .collect();
        let _ = writeln!(
            text,
            "<g><title>{}: {:.1}%</title><rect x=\"{left:.1}\" y=\"{top}\" width=\"{width:.1}\" height=\"{ROW}\" \
             fill=\"rgb(250,{},110)\" stroke=\"white\"/><text x=\"{:.1}\" y=\"{}\">{}</text></g>",
            escaped(&names[predicate]),
            100.0 * width / WIDTH,
            140 + predicate * 37 % 90,
            left + 3.0,
            top + ROW - 5,
            escaped(&label),
        );
    }
    text + "</svg>\n"
}

#[cfg(test)]
mod tests {
    use super::{Samples, svg};

    #[test]
    fn a_callee_lies_on_its_caller_and_a_name_stays_text() {
        let samples = Samples::read("1 2\n3 5 1\n", 2).unwrap();
        let picture = svg(&samples, &["main/0".into(), "'<b>&'/1".into()]);
        assert!(
            picture.contains(r#"main/0: 100.0%</title><rect x="0.0" y="18" width="1200.0""#),
            "{picture}"
        );
        assert!(
            picture.contains(
                r#"'&lt;b&gt;&amp;'/1: 75.0%</title><rect x="300.0" y="0" width="900.0""#
            ),
            "{picture}"
        );
    }
}
