//! A game with its type erased, for the code that serves all games alike.

use std::any::TypeId;
use std::sync::Arc;

use itertools::Itertools;

use super::dealer::Dealer;
use super::*;
use crate::input::Input;

/// One line in the list of games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub info: &'static GameInfo,
    pub type_id: TypeId,
    pub modes: &'static [Mode],
    pub judge_options: &'static [&'static str],
    pub judges_deals: bool,
    /// As [`Rules::new`].
    pub rules: fn(&mut Settings) -> Result<Arc<dyn AnyRules>, String>,
}

impl Entry {
    pub const fn of<G: Contest>() -> Self {
        Self {
            info: G::INFO,
            type_id: TypeId::of::<G>(),
            modes: G::MODES,
            judge_options: G::JUDGE_OPTIONS,
            judges_deals: G::JUDGES_DEALS,
            rules: |options| Ok(Arc::new(G::new(options)?)),
        }
    }
}

/// Any game under one choice of options. Most methods stand for one of [`Rules`] or [`Contest`].
pub(crate) trait AnyRules: Send + Sync {
    fn seat_count(&self) -> usize;
    fn anyone_decides(&self) -> bool;
    fn at_stake(&self) -> Stakes;
    fn has_metric(&self, metric: usize) -> bool;
    fn deal_text(&self, seed: u64, index: u64, style: DealStyle) -> Result<String, String>;
    fn judge_text(
        &self,
        options: &Settings,
        input: &mut Input<'_>,
        answers: &mut dyn Answers,
    ) -> Result<(), String>;
    fn advice(&self, position: &Position<'_>) -> Option<Result<String, String>>;

    /// The pairs of a seat and a role that deals produce. Games without roles give `None`.
    fn seatings(&self) -> Vec<(Seat, Option<usize>)>;

    /// Sits bots down at the table, or says why they cannot play.
    fn set_up(self: Arc<Self>, setup: &Setup<'_>) -> Result<Box<dyn Match>, String>;
}

impl<G: Contest> AnyRules for G {
    fn seat_count(&self) -> usize {
        self.seats()
    }

    fn anyone_decides(&self) -> bool {
        self.has_decisions()
    }

    fn at_stake(&self) -> Stakes {
        self.stakes()
    }

    fn has_metric(&self, metric: usize) -> bool {
        self.reports(metric)
    }

    fn deal_text(&self, seed: u64, index: u64, style: DealStyle) -> Result<String, String> {
        self.write_deal(&self.dealt(seed, index), style)
    }

    fn judge_text(
        &self,
        options: &Settings,
        input: &mut Input<'_>,
        answers: &mut dyn Answers,
    ) -> Result<(), String> {
        self.judge(options, input, answers)
    }

    fn advice(&self, position: &Position<'_>) -> Option<Result<String, String>> {
        self.advise(position)
    }

    fn seatings(&self) -> Vec<(Seat, Option<usize>)> {
        if G::INFO.places.is_empty() {
            return Seats::all(self.seats()).map(|seat| (seat, None)).collect();
        }
        // Roles are shuffled over at most ten seats, so a pair that can occur is missed by this
        // many deals with a chance below one in a million million.
        const DEALS: u64 = 300;
        let (mut state, mut stream) = (self.blank(), Stream::for_deals(0, G::INFO.name));
        let mut held = vec![Seats::NONE; G::INFO.places.len()];
        for index in 0..DEALS {
            stream.restart(index);
            self.deal(&mut state, &mut stream);
            G::INFO.roles().for_each(|role| held[role].0 |= self.holders(&state, role).0);
        }
        G::INFO
            .roles()
            .flat_map(|role| held[role].map(move |seat| (seat, Some(role))))
            .collect_vec()
    }

    fn set_up(self: Arc<Self>, setup: &Setup<'_>) -> Result<Box<dyn Match>, String> {
        Ok(Box::new(Dealer::new(self, setup)?))
    }
}
