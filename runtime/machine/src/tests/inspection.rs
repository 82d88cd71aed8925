//! Frames say what they hold.

use super::{SAVES_ONE, machine, needing, term};
use crate::{Barriers, Content, Continuation, Term};

#[test]
fn each_frame_tells_its_terms_from_its_barriers() {
    static OUTER: Continuation = needing(2, &[0b10]);
    static INNER: Continuation = Continuation {
        barriers: Barriers::At(&[0]),
        ..needing(3, &[0b101])
    };
    let mut machine = machine();
    let (kept, dead) = (term(&mut machine, "f(x)"), term(&mut machine, "g(y)"));
    machine.push_frame(&OUTER, &[dead, kept]);
    machine.push_choice(&SAVES_ONE, &[Term::NIL]);
    let barrier = machine.barrier();
    machine.push_frame(&INNER, &[barrier.term(), dead, kept]);
    let frames = Vec::from_iter(machine.frames().take(2).map(Vec::from_iter));
    assert_eq!(
        frames[0],
        [
            Content::Barrier(barrier),
            Content::Other,
            Content::Term(kept)
        ]
    );
    assert_eq!(frames[1], [Content::Other, Content::Term(kept)]);
}
