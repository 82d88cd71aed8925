//! The headline ratios as an SVG bar chart, fastest first.

use crate::results::{Ratio, Section, headline_rows, mean};

const WIDTH: usize = 720;
const LEFT: f64 = 130.0;
const AXIS_LENGTH: f64 = 520.0;
const TOP: usize = 48;
const ROW_HEIGHT: usize = 22;
const BAR_COLOUR: &str = "#b7410e";
const MEAN_COLOUR: &str = "#37474f";

pub fn draw(sections: &[Section]) -> String {
    let rows = headline_rows(sections);
    let mut bars: Vec<(&str, Ratio, &str)> = (rows.iter())
        .map(|row| (row.name.as_str(), row.ratio(), BAR_COLOUR))
        .collect();
    bars.sort_by(|left, right| right.1.value.total_cmp(&left.1.value));
    bars.extend(mean(rows).map(|ratio| ("geometric mean", ratio, MEAN_COLOUR)));

    let longest = bars.iter().map(|bar| bar.1.value).fold(1.0, f64::max);
    let step = tick_step(longest);
    let ticks = (longest / step).ceil();
    let scale = AXIS_LENGTH / (ticks * step);
    let bottom = TOP + ROW_HEIGHT * bars.len();
    let (height, labels) = (bottom + 32, bottom + 18);

    let title = "Speed as a multiple of the faster of gplc and swipl (dashed: equal speed)";
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(r#"<text x="16" y="26" font-size="15" font-weight="bold">{title}</text>"#),
    ];
    let upright = |x: f64, style| format!(r#"<path d="M{x:.1} {TOP}V{bottom}" {style}/>"#);
    for tick in 0..=ticks as u32 {
        let value = f64::from(tick) * step;
        let x = LEFT + value * scale;
        lines.push(upright(x, r#"stroke="gainsboro""#));
        lines.push(text(x, labels, "middle", &format!("{value}×")));
    }
    for (place, (name, ratio, colour)) in bars.into_iter().enumerate() {
        let (y, length) = (TOP + ROW_HEIGHT * place + 3, ratio.value * scale);
        lines.push(text(LEFT - 8.0, y + 13, "end", name));
        lines.push(format!(
            r#"<rect x="{LEFT}" y="{y}" width="{length:.1}" height="16" fill="{colour}"/>"#
        ));
        let after = LEFT + length + 6.0;
        lines.push(text(after, y + 13, "start", &ratio.to_string()));
    }
    let dashed = r#"stroke="black" stroke-dasharray="3""#;
    lines.push(upright(LEFT + scale, dashed));
    lines.join("\n") + "\n</svg>\n"
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `longest` in eight steps.
fn tick_step(longest: f64) -> f64 {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
    let step = steps.find(|step| longest <= 8.0 * step);
    step.expect("the steps grow without end")
}

fn text(x: f64, y: usize, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::{draw, tick_step};
    use crate::results::tests::sample;

    #[test]
    fn bars_are_to_scale_with_the_fastest_first_and_the_mean_last() {
        let chart = draw(&sample());
        let bars = chart.lines().filter(|line| line.starts_with("<rect x="));
        let lengths: Vec<_> = bars.filter_map(|bar| bar.split('"').nth(5)).collect();
        assert_eq!(lengths, ["520.0", "130.0", "260.0"]);
        assert!(chart.find(">a&lt;b<").unwrap() < chart.find(">tak<").unwrap());
        assert!(!chart.contains("queens"));
    }

    #[test]
    fn ticks_fall_on_round_numbers() {
        let steps = [1.0, 8.1, 40.0, 41.0, 700.0].map(tick_step);
        assert_eq!(steps, [1.0, 2.0, 5.0, 10.0, 100.0]);
    }
}
