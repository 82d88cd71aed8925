//! A search tree as SVG.
//!
//! Each node is a column: the label of its edge, and under that its box. A level of the tree is as
//! tall as its tallest label and its tallest box together.

use std::fmt::Write as _;

use ferrolog_runtime::app::{Link, NodeKind, SearchNode, SearchTree};

use super::layout;

const CHARACTER_WIDTH: f64 = 7.3;
const LINE_HEIGHT: f64 = 15.0;
const PADDING: f64 = 6.0;
const MARGIN: f64 = 16.0;
const EDGE_HEIGHT: f64 = 24.0;
const LONGEST_LINE: usize = 60;
const MOST_LINES: usize = 6;

const INK: &str = "#1f2328";
const FAINT: &str = "#6e7781";
const BINDING: &str = "#0550ae";
const RED: &str = "#cf222e";
const GREEN: &str = "#1a7f37";
const AMBER: &str = "#9a6700";
const DASHED: &str = r#" stroke-dasharray="4 3""#;

/// How a kind of node is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    /// The first line of its box, unless that holds only goals.
    word: Option<&'static str>,
    meaning: &'static str,
    colour: &'static str,
    fill: &'static str,
    dashes: &'static str,
}

const fn look(
    word: &'static str,
    meaning: &'static str,
    colour: &'static str,
    fill: &'static str,
) -> Look {
    Look {
        word: Some(word),
        meaning,
        colour,
        fill,
        dashes: "",
    }
}

const GOALS: Look = Look {
    word: None,
    ..look("", "", INK, "#f6f8fa")
};
const ANSWER: Look = look("answer", "", GREEN, "#dafbe1");
const FAILURE: Look = look("fail", "", RED, "#ffebe9");
const EXCEPTION: Look = look("exception", "", RED, "#ffebe9");
const PROVED: Look = look("true", "", GREEN, "#ffffff");
const CUT: Look = Look {
    dashes: DASHED,
    ..look(
        "cut",
        "cut: a branch that a cut, a condition or a built-in removed",
        AMBER,
        "#fff8c5",
    )
};
const UNEXPLORED: Look = Look {
    dashes: DASHED,
    ..look(
        "...",
        "...: a branch that the search did not reach",
        FAINT,
        "#ffffff",
    )
};
const INNER_MEANING: &str = "inside: a search that a built-in makes for itself";

struct Column {
    parent: usize,
    link: Link,
    label: Vec<String>,
    look: Look,
    lines: Vec<String>,
}

impl Column {
    fn of(node: &SearchNode) -> Column {
        let look = match node.kind {
            NodeKind::Goals => GOALS,
            NodeKind::Answer => ANSWER,
            NodeKind::Proved => PROVED,
            NodeKind::Cut => CUT,
            NodeKind::Unexplored => UNEXPLORED,
            NodeKind::Exception => EXCEPTION,
        };
        let mut lines = shortened(&node.lines);
        if let Some((_, earlier)) = lines.split_last_mut() {
            earlier.iter_mut().for_each(|it| it.push(','));
        }
        lines.splice(..0, look.word.map(String::from));
        let label = match node.link {
            Link::Inner => vec!["inside".into()],
            _ => shortened(&node.label),
        };
        Column {
            parent: node.parent,
            link: node.link,
            label,
            look,
            lines,
        }
    }

    fn box_height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT + PADDING
    }

    fn box_width(&self) -> f64 {
        width(&self.lines) + 2.0 * PADDING
    }

    fn label_height(&self) -> f64 {
        self.label.len() as f64 * LINE_HEIGHT
    }
}

fn shortened(lines: &[String]) -> Vec<String> {
    let shorten = |line: &String| match line.chars().nth(LONGEST_LINE) {
        Some(_) => String::from_iter(line.chars().take(LONGEST_LINE - 3)) + "...",
        None => line.clone(),
    };
    let dots = (lines.len() > MOST_LINES).then(|| "...".into());
    lines
        .iter()
        .take(MOST_LINES)
        .map(shorten)
        .chain(dots)
        .collect()
}

fn width(lines: &[String]) -> f64 {
    let cells = lines
        .iter()
        .map(|line| unicode_width::UnicodeWidthStr::width(line.as_str()));
    cells.max().unwrap_or(0) as f64 * CHARACTER_WIDTH
}

/// The nodes, and a leaf under each goal that led nowhere.
fn columns(tree: &SearchTree) -> Vec<Column> {
    let mut columns = Vec::from_iter(tree.nodes.iter().map(Column::of));
    let mut has_failed = Vec::from_iter(columns.iter().map(|it| it.look == GOALS));
    for node in tree
        .nodes
        .iter()
        .skip(1)
        .filter(|it| it.link != Link::Inner)
    {
        has_failed[node.parent] = false;
    }
    // The goals above the last step were still running when the search ended.
    let mut open = tree.stopped_at;
    while let Some(node) = open {
        has_failed[node] = false;
        open = (node != 0).then(|| tree.nodes[node].parent);
    }
    let failed = (0..columns.len()).filter(|&it| has_failed[it]);
    columns.extend(failed.map(|parent| Column {
        parent,
        link: Link::Step,
        label: Vec::new(),
        look: FAILURE,
        lines: FAILURE.word.iter().map(|&it| it.into()).collect(),
    }));
    columns
}

/// Draws a tree that has at least its root. A remark goes under the query.
pub fn draw(tree: &SearchTree, query: &str, remark: Option<&str>) -> String {
    let columns = columns(tree);
    let parents = Vec::from_iter(columns.iter().map(|it| it.parent));
    let widths = Vec::from_iter(
        columns
            .iter()
            .map(|it| it.box_width().max(width(&it.label))),
    );
    let centres = layout::centres(&parents, &widths);
    let captions = captions(&columns, query, remark);
    let levels = levels(&columns, MARGIN + (captions.len() + 1) as f64 * LINE_HEIGHT);
    let bottom = levels.iter().map(|it| it[1]).fold(0.0, f64::max);
    let mut body = String::new();
    for (row, (caption, colour)) in captions.iter().enumerate() {
        text(
            &mut body,
            [0.0, MARGIN + row as f64 * LINE_HEIGHT],
            "start",
            colour,
            caption,
        );
    }
    for (node, column) in columns.iter().enumerate() {
        let (place, parent) = ([centres[node], levels[node][0]], column.parent);
        if node != 0 {
            let start = [
                centres[parent],
                levels[parent][0] + columns[parent].box_height(),
            ];
            edge(&mut body, column, start, levels[parent][1], place);
        }
        boxed(&mut body, column, place);
    }
    let rights = centres
        .iter()
        .zip(&widths)
        .map(|(centre, width)| centre + width / 2.0);
    let caption_width = width(&Vec::from_iter(captions.into_iter().map(|it| it.0)));
    let (wide, high) = (
        rights.fold(caption_width, f64::max) + 2.0 * MARGIN,
        bottom + MARGIN,
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide:.0}" height="{high:.0}" viewBox="0 0 {wide:.0} {high:.0}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<g transform="translate({MARGIN})">
{body}</g>
</svg>
"#
    )
}

fn captions(columns: &[Column], query: &str, remark: Option<&str>) -> Vec<(String, &'static str)> {
    let query = Vec::from_iter(query.split_whitespace()).join(" ");
    let mut captions = vec![(format!("?- {}.", query.trim_end_matches('.')), INK)];
    captions.extend(remark.map(|it| (it.to_owned(), RED)));
    let shown = [CUT, UNEXPLORED]
        .into_iter()
        .filter(|look| columns.iter().any(|it| it.look == *look));
    let inner = columns
        .iter()
        .any(|it| it.link == Link::Inner)
        .then_some(INNER_MEANING);
    captions.extend(
        shown
            .map(|it| it.meaning)
            .chain(inner)
            .map(|it| (it.into(), FAINT)),
    );
    captions
}

/// The top and the bottom of the boxes at each node's level.
fn levels(columns: &[Column], start: f64) -> Vec<[f64; 2]> {
    let mut depths = vec![0; columns.len()];
    let mut heights: Vec<[f64; 2]> = Vec::new();
    for (node, column) in columns.iter().enumerate() {
        depths[node] = depths[column.parent] + usize::from(node != 0);
        heights.resize(heights.len().max(depths[node] + 1), [0.0; 2]);
        let [label, own] = &mut heights[depths[node]];
        (*label, *own) = (
            label.max(column.label_height()),
            own.max(column.box_height()),
        );
    }
    let mut bottom = start - EDGE_HEIGHT;
    let levels = Vec::from_iter(heights.iter().map(|[label, own]| {
        bottom += EDGE_HEIGHT + label + own;
        [bottom - own, bottom]
    }));
    depths.iter().map(|&depth| levels[depth]).collect()
}

/// It slants only between two levels, below `bend`, and so crosses no box and no label.
fn edge(
    svg: &mut String,
    column: &Column,
    [from_x, from_y]: [f64; 2],
    bend: f64,
    [x, top]: [f64; 2],
) {
    let label_top = top - column.label_height() - if column.label.is_empty() { 0.0 } else { 3.0 };
    let dashes = if column.link == Link::Inner {
        DASHED
    } else {
        column.look.dashes
    };
    let upright = bend + EDGE_HEIGHT - 3.0;
    _ = writeln!(
        svg,
        r#"<path d="M{from_x:.0} {from_y:.0}V{bend:.0}L{x:.0} {upright:.0}V{label_top:.0}" fill="none" stroke="{FAINT}"{dashes}/>"#
    );
    for (row, line) in column.label.iter().enumerate() {
        let colour = if row == 0 && column.link != Link::Step {
            FAINT
        } else {
            BINDING
        };
        text(
            svg,
            [x, label_top + row as f64 * LINE_HEIGHT],
            "middle",
            colour,
            line,
        );
    }
}

fn boxed(svg: &mut String, column: &Column, [x, top]: [f64; 2]) {
    let Look {
        colour,
        fill,
        dashes,
        ..
    } = column.look;
    let (wide, high) = (column.box_width(), column.box_height());
    let left = x - wide / 2.0;
    _ = writeln!(
        svg,
        r#"<rect x="{left:.0}" y="{top:.0}" width="{wide:.0}" height="{high:.0}" rx="4" fill="{fill}" stroke="{colour}"{dashes}/>"#
    );
    for (row, line) in column.lines.iter().enumerate() {
        let colour = if row > 0 && column.look == GOALS {
            FAINT
        } else {
            colour
        };
        let place = [
            left + PADDING,
            top + PADDING / 2.0 + row as f64 * LINE_HEIGHT,
        ];
        text(svg, place, "start", colour, line);
    }
}

fn text(svg: &mut String, [x, top]: [f64; 2], anchor: &str, colour: &str, line: &str) {
    let baseline = top + LINE_HEIGHT - 4.0;
    _ = write!(
        svg,
        r#"<text x="{x:.0}" y="{baseline:.0}" text-anchor="{anchor}" fill="{colour}">"#
    );
    for character in line.chars() {
        match character {
            '<' => svg.push_str("&lt;"),
            '>' => svg.push_str("&gt;"),
            '&' => svg.push_str("&amp;"),
            // XML cannot hold these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => svg.push(char::REPLACEMENT_CHARACTER),
            _ => svg.push(character),
        }
    }
    svg.push_str("</text>\n");
}
