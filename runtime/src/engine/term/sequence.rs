//! The children of a term. Dropping and cloning them use no recursion.

use std::mem::take;
use std::ops::{Deref, DerefMut};
use std::{slice, vec};

use super::Term;

/// The arguments of a compound [`Term`], or the elements of a list. It is used as a slice.
#[derive(Debug, Default)]
pub struct Terms(Vec<Term>);

fn children_mut(term: &mut Term) -> Option<&mut Vec<Term>> {
    match term {
        Term::List(terms) | Term::PartialList(terms) | Term::Compound(_, terms) => {
            Some(&mut terms.0)
        }
        _ => None,
    }
}

impl Drop for Terms {
    fn drop(&mut self) {
        let (mut terms, mut pending) = (take(&mut self.0), Vec::new());
        loop {
            let nested = terms.iter_mut().filter_map(children_mut);
            pending.extend(nested.filter(|children| !children.is_empty()).map(take));
            match pending.pop() {
                Some(next) => terms = next,
                None => return,
            }
        }
    }
}

impl Clone for Terms {
    fn clone(&self) -> Terms {
        let without_children = |term: &Term| match term {
            Term::List(_) => Term::List(Terms::default()),
            Term::PartialList(_) => Term::PartialList(Terms::default()),
            Term::Compound(name, _) => Term::Compound(name.clone(), Terms::default()),
            leaf => leaf.clone(),
        };
        let mut copy = Terms::default();
        let mut pending = vec![(&**self, &mut copy.0)];
        while let Some((originals, copies)) = pending.pop() {
            *copies = originals.iter().map(without_children).collect();
            let pairs = originals.iter().zip(copies);
            pending
                .extend(pairs.filter_map(|(it, copy)| Some((it.children(), children_mut(copy)?))));
        }
        copy
    }
}

impl Deref for Terms {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.0
    }
}

impl DerefMut for Terms {
    fn deref_mut(&mut self) -> &mut [Term] {
        &mut self.0
    }
}

impl From<Vec<Term>> for Terms {
    fn from(terms: Vec<Term>) -> Terms {
        Terms(terms)
    }
}

impl From<Terms> for Vec<Term> {
    fn from(mut terms: Terms) -> Vec<Term> {
        take(&mut terms.0)
    }
}

impl FromIterator<Term> for Terms {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Terms {
        Terms(terms.into_iter().collect())
    }
}

impl IntoIterator for Terms {
    type Item = Term;
    type IntoIter = vec::IntoIter<Term>;

    fn into_iter(self) -> vec::IntoIter<Term> {
        Vec::from(self).into_iter()
    }
}

impl<'terms> IntoIterator for &'terms Terms {
    type Item = &'terms Term;
    type IntoIter = slice::Iter<'terms, Term>;

    fn into_iter(self) -> slice::Iter<'terms, Term> {
        self.0.iter()
    }
}
