//! The results as Markdown, aligned so that it also reads well in a terminal.

use crate::results::{Row, Section, Timing, headline_rows, mean};
use crate::systems::System;

pub fn sections(sections: &[Section]) -> String {
    let headline = headline_rows(sections);
    let overall = mean(headline.iter().copied()).map(|ratio| {
        format!(
            "Ferrolog runs at **{ratio}** the speed of the faster of gplc and swipl \
             (geometric mean of {} small programs).\n",
            headline.len()
        )
    });
    let parts = overall.into_iter().chain(sections.iter().map(section));
    parts.collect::<Vec<_>>().join("\n")
}

fn section(Section { suite, rows }: &Section) -> String {
    let systems = [System::Ferrolog].iter().chain(suite.rivals);
    let names: Vec<_> = systems.map(|system| system.name()).collect();
    let mut heading = vec!["program".to_owned()];
    heading.extend(names.iter().map(|name| name.to_string()));
    heading.push("ratio".into());
    heading.extend(names.iter().map(|name| format!("{name} MB")));
    heading.push("build".into());
    let mut lines = vec![heading];
    lines.extend(rows.iter().map(cells));
    if let Some(ratio) = mean(rows).filter(|_| suite.has_mean()) {
        let mut line = vec![String::new(); lines[0].len()];
        line[0] = "geometric mean".into();
        line[names.len() + 1] = format!("**{ratio}**");
        lines.push(line);
    }
    format!("### {}\n\n{}", suite.title, aligned(&lines))
}

fn cells(row: &Row) -> Vec<String> {
    let timings = || {
        [Some(&row.ours)]
            .into_iter()
            .chain(row.rivals.iter().map(Option::as_ref))
    };
    let mut cells = vec![row.name.clone()];
    cells.extend(timings().map(|it| it.map(time).unwrap_or_default()));
    cells.push(row.ratio().to_string());
    cells.extend(timings().map(|it| it.map(megabytes).unwrap_or_default()));
    cells.push(format!("{:.1} s", row.build.as_secs_f64()));
    cells
}

/// The table for the lines of the embedding benchmark, each `what: figure`.
pub fn embedding(figures: &str) -> String {
    let pairs = figures.lines().filter_map(|line| line.rsplit_once(": "));
    let lines = [("what", "measured")].into_iter().chain(pairs);
    let lines = lines.map(|(what, figure)| vec![what.to_owned(), figure.to_owned()]);
    format!("### Embedding\n\n{}", aligned(&lines.collect::<Vec<_>>()))
}

/// What is shown of a row as soon as it is known.
pub fn progress(row: &Row) -> String {
    format!("{:>9}{:>10}", time(&row.ours), row.ratio().to_string())
}

fn time(timing: &Timing) -> String {
    let sign = if timing.was_stopped { "> " } else { "" };
    match timing.seconds {
        ..0.1 => format!("{sign}{:.1} ms", timing.seconds * 1000.0),
        ..1.0 => format!("{sign}{:.0} ms", timing.seconds * 1000.0),
        seconds => format!("{sign}{seconds:.2} s"),
    }
}

fn megabytes(timing: &Timing) -> String {
    let sign = if timing.was_stopped { "≥ " } else { "" };
    format!("{sign}{:.0}", timing.peak_bytes as f64 / f64::from(1 << 20))
}

/// The first line is the heading. The first column is set to the left, the others to the right.
fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let widths = lines.iter().map(|line| line[column].chars().count());
        widths.fold(3, usize::max)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    let mut rule: Vec<_> = widths.iter().map(|it| "-".repeat(it - 1) + ":").collect();
    rule[0] = "-".repeat(widths[0]);
    let mut text = String::new();
    for line in [&lines[0], &rule].into_iter().chain(&lines[1..]) {
        text += &format!("| {:width$} |", line[0], width = widths[0]);
        for (cell, &width) in line.iter().zip(&widths).skip(1) {
            text += &format!(" {cell:>width$} |");
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{embedding, sections};
    use crate::results::tests::sample;

    #[test]
    fn each_suite_has_a_table_with_its_own_rivals() {
        let expected = "\
Ferrolog runs at **4.0×** the speed of the faster of gplc and swipl (geometric mean of 2 small programs).

### Core programs

| program        | Ferrolog |   gplc |  swipl |    ratio | Ferrolog MB | gplc MB | swipl MB | build |
| -------------- | -------: | -----: | -----: | -------: | ----------: | ------: | -------: | ----: |
| tak            |   500 ms | 1.00 s | 3.00 s |     2.0× |           5 |       5 |        5 | 2.5 s |
| a<b            |  50.0 ms | 2.00 s | 400 ms |     8.0× |           5 |       5 |        5 | 2.5 s |
| geometric mean |          |        |        | **4.0×** |             |         |          |       |

### Programs for library(clpfd)

| program        | Ferrolog |     swipl |       ratio | Ferrolog MB | swipl MB | build |
| -------------- | -------: | --------: | ----------: | ----------: | -------: | ----: |
| queens         |   250 ms | > 15.00 s |     > 60.0× |           5 |      ≥ 5 | 2.5 s |
| geometric mean |          |           | **> 60.0×** |             |          |       |
";
        assert_eq!(sections(&sample()), expected);
    }

    #[test]
    fn embedding_lines_become_rows() {
        let expected = "\
### Embedding

| what   | measured |
| ------ | -------: |
| a call |     90ns |
";
        assert_eq!(embedding("a call: 90ns\n"), expected);
    }
}
