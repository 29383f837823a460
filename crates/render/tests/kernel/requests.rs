//! The kernel as a source of heightfields.

use farpoint_render::TileTicket;
use farpoint_tasks::{Failure, Priority};
use farpoint_terrain::{Edits, Region};
use farpoint_universe::Universe;
use farpoint_universe::heightfields::{HeightfieldSource, Patch};

use crate::{frame, kernel, wait};

fn patch(body: &str, i: u32) -> Patch {
    Patch::new(
        Universe::new().find(body).unwrap(),
        Region::new(1, 6, i, 33).unwrap(),
        &Edits::new(),
    )
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_poll_answers_one_bounded_batch_and_the_most_urgent_come_first() {
    let mut kernel = kernel();
    // Later requests are more urgent, and the last is for another body.
    let body = |i| if i == 28 { "callisto" } else { "moon" };
    let request = |i| kernel.request(&patch(body(i), i), Priority(i.cast_signed()));
    let tickets: Vec<TileTicket> = (0..=28).map(request).collect();

    let mut answered = || {
        frame(&mut kernel);
        let answers = tickets.iter().filter_map(|ticket| kernel.take(ticket));
        answers.map(|answer| answer.unwrap().region().i()).collect::<Vec<_>>()
    };
    let frames = [(); 5].map(|()| answered());
    assert_eq!(frames, [vec![], vec![28], (4..28).collect(), vec![0, 1, 2, 3], vec![]]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_request_can_be_cancelled_while_it_waits_while_it_runs_and_when_it_is_done() {
    let mut kernel = kernel();
    let [waiting, running, done, kept] =
        [0, 1, 2, 3].map(|i| kernel.request(&patch("moon", i), Priority::NORMAL));
    kernel.cancel(waiting);
    frame(&mut kernel);
    kernel.cancel(running);
    frame(&mut kernel);
    kernel.cancel(done);

    let after_a_gap = wait(&mut kernel, kept);
    assert!([waiting, running, done, kept].iter().all(|ticket| kernel.take(ticket).is_none()));
    let alone = kernel.request(&patch("moon", 3), Priority::NORMAL);
    assert!(wait(&mut kernel, alone) == after_a_gap);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_body_with_no_ground_is_refused_by_name() {
    let mut kernel = kernel();
    let ticket = kernel.request(&patch("jupiter", 0), Priority::NORMAL);
    assert_eq!(kernel.take(&ticket), Some(Err(Failure::Refused("Jupiter has no ground".into()))));
}
