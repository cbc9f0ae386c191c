//! What `search`, `review`, `advise --simulate` and `--less-luck` need of Chinese Official Mahjong.

use super::planner::Planner;
use super::{MahjongOfficial, View, Wind, advice};
use crate::game::{
    AdviceQuery, CardRow, Describe, Described, Lang, MoveKind, Redraw, Review, Sample, Seat,
    Stream, Surroundings, say,
};
use crate::games::mahjong::described::{self, Holding};
use crate::games::mahjong::state::{SEATS, State};
use crate::games::mahjong::{Action, Question, faces, playouts, sample, wording};

/// How many discards are worth playing out.
const SHORTLISTED: usize = 5;

impl Sample for MahjongOfficial {
    fn sample(view: &View<'_>, state: &mut State, stream: &mut Stream) {
        sample::sample(view, state, stream);
    }

    /// Of the discards, keeps those that `planner` likes best.
    fn shortlist(view: &View<'_>, actions: &mut Vec<Action>) {
        view.legal(actions);
        if view.question() == Some(Question::Turn) {
            let mut best =
                Planner::standard(view.rules()).ranked_discards(&view.standpoint(), view.hand());
            best.truncate(SHORTLISTED);
            actions
                .retain(|action| !matches!(action, Action::Discard(tile) if !best.contains(tile)));
        }
    }
}

impl Redraw for MahjongOfficial {
    fn redraw(state: &mut State, stream: &mut Stream) {
        stream.shuffle(state.wall.left());
    }
}

impl Describe for MahjongOfficial {
    fn describe(
        &self,
        query: &AdviceQuery<'_>,
        surroundings: &Surroundings<'_>,
    ) -> Result<Described<Self>, String> {
        let (holding, words) = advice::read(query)?;
        let situation = words.situation(&holding.hand, self.prevalent)?;
        let seat = words.seat.map(|wind| Seat::at(wind as usize)).or(surroundings.seat);
        if situation.fourth_tile || situation.after_kong || situation.wall_end {
            return Err("--simulate plays on from an ordinary draw: describe the table with --seen and --wall instead of fourth-tile, after-kong or wall-end".into());
        } else if let Some(given) = surroundings.seat.filter(|&given| Some(given) != seat) {
            return Err(format!(
                "--seat {given} is {}, but the hand says seat={}: leave one out",
                Wind::of(given).name(),
                situation.seat.name()
            ));
        }
        let holding = Holding { flowers: situation.flowers.into(), ..holding };
        let complete = |state: &mut State| {
            state.board.prevalent = situation.prevalent;
            // The seats draw in turn from the next one on, so their walls differ by a tile at most.
            let (left, own) = (state.wall.len(), seat.unwrap_or_default().index());
            for turn in (1..=SEATS).filter(|_| self.own_walls) {
                state.board.own_walls[(own + turn) % SEATS] = ((left + SEATS - turn) / SEATS) as u8;
            }
        };
        let surroundings = Surroundings { seat, ..*surroundings };
        let mut position = described::describe(self, holding, &surroundings, query.lang, complete)?;
        let wind = wording::wind(situation.prevalent as usize, query.lang);
        position.words =
            say!(query.lang, "Prevalent wind: {wind}\n{}", "圈风：{wind}\n{}", position.words);
        Ok(position)
    }

    fn remove_unnamed(state: &mut State, count: usize) {
        described::remove_unnamed(state, count);
    }
}

impl Review for MahjongOfficial {
    fn cards(view: &View<'_>, lang: Lang) -> Vec<CardRow> {
        faces::table(view, lang)
    }

    fn kind_of(view: &View<'_>, played: Action) -> MoveKind {
        playouts::kind_of(view, played)
    }
}
