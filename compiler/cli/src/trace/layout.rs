//! Places the nodes of a tree side by side: each subtree as close to its left sibling as their
//! outlines allow, and each parent midway above its children.

use std::collections::VecDeque;

const GAP: f64 = 18.0;

/// The left and right edge of a subtree at each level, counted from the middle of its root.
type Outline = VecDeque<(f64, f64)>;

/// The middle of each node, such that the leftmost edge is at 0. Each node but the first has a
/// parent that comes before it.
pub fn centres(parents: &[usize], widths: &[f64]) -> Vec<f64> {
    let mut children = vec![Vec::new(); parents.len()];
    (1..parents.len()).for_each(|node| children[parents[node]].push(node));
    let mut outlines = vec![Outline::new(); parents.len()];
    let mut offsets = vec![0.0; parents.len()];
    for node in (0..parents.len()).rev() {
        let (mut joined, mut last) = (Outline::new(), 0.0);
        for &child in &children[node] {
            let outline = std::mem::take(&mut outlines[child]);
            let clearances = joined
                .iter()
                .zip(&outline)
                .map(|(left, right)| left.1 + GAP - right.0);
            last = clearances.fold(0.0, f64::max);
            offsets[child] = last;
            for (level, (left, right)) in outline.into_iter().enumerate() {
                match joined.get_mut(level) {
                    Some(edges) => edges.1 = right + last,
                    None => joined.push_back((left + last, right + last)),
                }
            }
        }
        let middle = last / 2.0;
        children[node]
            .iter()
            .for_each(|&child| offsets[child] -= middle);
        joined
            .iter_mut()
            .for_each(|it| *it = (it.0 - middle, it.1 - middle));
        joined.push_front((-widths[node] / 2.0, widths[node] / 2.0));
        outlines[node] = joined;
    }
    for node in 0..parents.len() {
        offsets[node] += match node {
            0 => outlines[0].iter().map(|it| -it.0).fold(0.0, f64::max),
            _ => offsets[parents[node]],
        };
    }
    offsets
}

#[cfg(test)]
mod tests {
    use super::{GAP, centres};

    #[test]
    fn cousins_keep_apart_and_a_leaf_fits_above_a_wide_nephew() {
        let found = centres(&[0, 0, 0, 1, 2], &[10.0, 10.0, 10.0, 100.0, 100.0]);
        assert_eq!(
            found,
            [100.0 + GAP / 2.0, 50.0, 150.0 + GAP, 50.0, 150.0 + GAP]
        );
        let found = centres(&[0, 0, 0, 1], &[10.0, 10.0, 10.0, 100.0]);
        assert_eq!(found[2], 60.0 + GAP);
    }
}
