//! One game, a move at a time, for people to follow or to join.

use super::company::Company;
use super::dealer::Dealer;
use super::*;
use crate::text;

/// How events are written.
#[derive(Clone, Copy)]
pub(crate) enum Telling {
    Words(Lang),
    Json,
}

pub(super) struct Sitting<'a, G: Rules> {
    game: &'a G,
    state: G::State,
    company: Company<'a, G>,
    /// How many of the company's events have been told.
    told: usize,
}

/// Why a game with a person stopped before its end.
pub(crate) enum Halt {
    Left,
    Fault(Box<Fault>),
}

impl From<Left> for Halt {
    fn from(_: Left) -> Self {
        Self::Left
    }
}

impl<'a, G: Console> Sitting<'a, G> {
    pub fn new(dealer: &'a Dealer<G>, index: u64) -> Self {
        let (game, mut company) = (&*dealer.game, Company::new(dealer, true));
        let state = game.dealt(dealer.seed, index);
        company.sit(&state, index);
        Self { game, state, company, told: 0 }
    }

    fn bots_move(&mut self, seat: Seat) -> Result<G::Action, Box<Fault>> {
        self.company.choose(seat, &self.game.view(&self.state, seat))
    }

    fn take_events(&mut self, viewer: Option<Seat>) -> impl Iterator<Item = &G::Event> {
        let fresh =
            &self.company.events[std::mem::replace(&mut self.told, self.company.events.len())..];
        fresh.iter().filter(move |(audience, _)| audience.includes(viewer)).map(|(_, event)| event)
    }

    /// Lets the bots play, writes what `viewer` or the referee sees, and returns the metrics.
    pub fn replay(
        mut self,
        viewer: Option<Seat>,
        telling: Telling,
        write: &mut dyn FnMut(&str),
    ) -> Result<Vec<i64>, Box<Fault>> {
        let game = self.game;
        game.start(&mut self.state, &mut self.company);
        loop {
            let lines = self.take_events(viewer).filter_map(|event| match telling {
                Telling::Words(lang) => game.narrate(event, lang),
                Telling::Json => {
                    Some(serde_json::to_string(event).expect("an event is plain data"))
                }
            });
            lines.for_each(|line| write(&line));
            let Some(seat) = game.to_move(&self.state) else {
                return self.company.rise(&self.state).map(|()| game.metrics(&self.state));
            };
            let action = self.bots_move(seat)?;
            game.apply(&mut self.state, action, &mut self.company);
        }
    }

    /// Plays with a person, who makes the moves of `own` or, without a seat, watches seat 1.
    pub fn host(mut self, own: Option<Seat>, person: &mut dyn Person) -> Result<(), Halt> {
        let (game, viewer) = (self.game, own.unwrap_or_default());
        let person = &mut Helped { help: game.help(person.lang()), person };
        game.consult(&mut self.state, None, own, person)?;
        game.start(&mut self.state, &mut self.company);
        let mut waits = true;
        loop {
            for event in self.take_events(Some(viewer)) {
                if waits && G::waits_for(event, viewer) {
                    waits = wait(person)?;
                }
                game.narrate(event, person.lang()).inspect(|words| person.tell(words));
            }
            let Some(seat) = game.to_move(&self.state) else {
                return self.company.rise(&self.state).map_err(Halt::Fault);
            };
            let action = if Some(seat) == own {
                self.persons_move(seat, person)?
            } else {
                self.bots_move(seat).map_err(Halt::Fault)?
            };
            game.consult(&mut self.state, Some(action), own, person)?;
            game.apply(&mut self.state, action, &mut self.company);
        }
    }

    fn persons_move(&mut self, seat: Seat, person: &mut dyn Person) -> Result<G::Action, Halt> {
        let lang = person.lang();
        person.tell(&format!("\n{}", G::show(&self.game.view(&self.state, seat), lang)));
        loop {
            let typed = person.ask("> ")?;
            if is_among(&typed, &HINT) {
                person.tell(&say!(
                    lang,
                    "Hint: {}",
                    "提示：{}",
                    G::spell(self.bots_move(seat).map_err(Halt::Fault)?, lang)
                ));
                continue;
            }
            match G::read_action(&self.game.view(&self.state, seat), &typed, lang) {
                Ok(action) => return Ok(action),
                Err(why) => person.tell(&why),
            }
        }
    }
}

const HINT: [&str; 2] = ["hint", "提示"];

fn is_among(typed: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text::same_name(word, typed))
}

/// Waits for Enter, and says whether to wait next time too.
fn wait(person: &mut dyn Person) -> Result<bool, Left> {
    let lang = person.lang();
    loop {
        match &*person.ask(&say!(
            lang,
            "Enter plays your card, 'auto' plays them all > ",
            "回车出牌，输入“自动”打完 > "
        ))? {
            "" => return Ok(true),
            typed if is_among(typed, &["auto", "自动"]) => return Ok(false),
            _ => person.tell(&say!(
                lang,
                "There is nothing to choose in this game: press Enter.",
                "这个游戏没有可选的：请按回车。"
            )),
        }
    }
}

/// Answers `help` at every prompt.
struct Helped<'a> {
    person: &'a mut dyn Person,
    help: String,
}

impl Person for Helped<'_> {
    fn lang(&self) -> Lang {
        self.person.lang()
    }

    fn tell(&mut self, text: &str) {
        self.person.tell(text);
    }

    fn ask(&mut self, prompt: &str) -> Result<String, Left> {
        loop {
            match self.person.ask(prompt)? {
                typed if is_among(&typed, &["help", "?", "帮助"]) => self.person.tell(&self.help),
                typed => return Ok(typed),
            }
        }
    }
}
