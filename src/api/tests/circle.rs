//! Bots that beat one another in a circle, which no built-in ones are known to do.

use std::path::Path;

use crate::api::experiment::play;
use crate::engine::Registry;
use crate::experiment::{Plan, Request};
use crate::output::terminal::Summary;

/// What the terminal says if each pair of three bots has this lead, against each of them.
fn said(leads: [i64; 3]) -> String {
    let (games, bots) = (vec!["pig-kill".into()], "script,careful,random");
    let (against, place, bots) = (Some(bots.into()), vec!["rebels".into()], vec![bots.into()]);
    let request = Request { games, bots, against, place, deals: 30, ..Request::default() };
    let (plan, mut summary) = (
        Plan::new(&request, Registry::standard()).unwrap().into(),
        Summary::empty(crate::game::Lang::En),
    );
    for mut result in play(&plan, Some(1)).unwrap() {
        for (at, tally) in result.tallies.pairs.whole.iter_mut().enumerate() {
            tally.counts = vec![(leads[at / 2], 30)];
        }
        summary.add(result);
    }
    summary.text(Path::new("out"), &plan.registry.user_bots)
}

#[test]
fn a_circle_is_pointed_out_and_a_ladder_is_not() {
    let circle = "script beats random, which beats careful, which beats script.";
    assert!(said([1, -1, 1]).contains(circle), "{}", said([1, -1, 1]));
    assert!(!said([1, 1, 1]).contains("circle"));
}
