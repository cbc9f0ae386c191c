//! External bots: programs that speak JSON lines. `docs/bots.md` gives the protocol.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, ThreadId};
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::process::{Process, lock};
use crate::game::{
    Bot, BotError, BotSpec, Console, Lang, SALT, Seat, Settings, Stream, Value, legal_moves,
};
use crate::text;

const PROTOCOL: u32 = 1;

/// A command that `--program` has defined.
pub(crate) struct Program {
    words: Vec<String>,
    timeout: Duration,
    /// By greeting.
    crews: Mutex<HashMap<String, Weak<Crew>>>,
    /// Held on to, so that the next configuration can use its processes.
    latest: Mutex<Option<Arc<Crew>>>,
}

/// The processes that got one greeting: one for each thread, started when it first needs one.
pub(crate) struct Crew {
    words: Vec<String>,
    timeout: Duration,
    hello: String,
    members: Mutex<HashMap<ThreadId, Member>>,
}

/// A process, or what went wrong with it.
type Member = Arc<Mutex<Result<Process, String>>>;

impl Program {
    pub fn new(command: &str, timeout: Duration) -> Result<Self, String> {
        let words = shlex::split(command)
            .ok_or_else(|| format!("the command '{command}' has a quote that is never closed"))?;
        if words.is_empty() {
            return Err("the command is empty: write one as in mine=\"python3 bot.py\"".into());
        }
        Ok(Self { words, timeout, crews: Mutex::default(), latest: Mutex::default() })
    }

    /// The processes that play a game under some options, with a bot's parameters.
    pub fn crew(&self, game: &str, options: &Settings, spec: &BotSpec) -> Arc<Crew> {
        let param = |value: &Value| match value {
            Value::Word(word) => text::decimal(word).map_or_else(|| json!(word), Into::into),
            _ => json!(value),
        };
        let options: serde_json::Map<_, _> =
            options.iter().map(|(setting, value)| (setting.name.into(), json!(value))).collect();
        let params: serde_json::Map<_, _> = spec
            .params
            .iter()
            .filter(|(name, _)| name != SALT.name)
            .map(|(name, value)| (name.clone(), param(value)))
            .collect();
        let hello = json!({"type": "hello", "protocol": PROTOCOL, "game": game, "options": options, "params": params}).to_string();

        let mut crews = lock(&self.crews);
        crews.retain(|_, crew| crew.strong_count() > 0);
        let crew = crews.get(&hello).and_then(Weak::upgrade);
        let crew = crew.unwrap_or_else(|| {
            Arc::new(Crew {
                words: self.words.clone(),
                timeout: self.timeout,
                hello: hello.clone(),
                members: Mutex::default(),
            })
        });
        crews.insert(hello, Arc::downgrade(&crew));
        lock(&self.latest).insert(crew).clone()
    }
}

impl Crew {
    /// The bot for one seat of deal `table`, which talks to this thread's process.
    pub fn bot(&self, table: u64, seat: Seat) -> Remote {
        let known = lock(&self.members).get(&thread::current().id()).cloned();
        let member = known.unwrap_or_else(|| {
            let member = Arc::new(Mutex::new(self.start()));
            lock(&self.members).entry(thread::current().id()).or_insert(member).clone()
        });
        Remote { member, table, seat, events: Vec::new() }
    }

    fn start(&self) -> Result<Process, String> {
        #[derive(Deserialize)]
        #[serde(tag = "type", rename_all = "snake_case")]
        enum Greeting {
            Ready,
        }
        let cannot_start = |error| {
            let command = text::command_line(&self.words);
            format!(
                "cannot start {command}: {error}. A script needs its interpreter, as in \"python3 bot.py\""
            )
        };
        let mut process = Process::start(&self.words, self.timeout).map_err(cannot_start)?;
        process.outbox.extend(self.hello.bytes().chain(*b"\n"));
        let Greeting::Ready = answer(&mut process, r#"{"type": "ready"}"#).map_err(|why| {
            let hint =
                if why.starts_with("it exited") { ". In Python, call paiju.serve" } else { "" };
            format!("when greeted, {why}{hint}")
        })?;
        Ok(process)
    }
}

/// Sends the outbox and reads an answer, which should look like `example`.
fn answer<T: serde::de::DeserializeOwned>(
    process: &mut Process,
    example: &str,
) -> Result<T, String> {
    let line = process.exchange()?;
    serde_json::from_slice(line).ok().filter(|_| line.starts_with(b"{")).ok_or_else(|| {
        let sent = text::excerpt(&String::from_utf8_lossy(line));
        format!("it sent '{sent}', which is not an answer like {example}. If that is a stray print, send it to standard error")
    })
}

/// One seat's end of the talk with a process.
pub(crate) struct Remote {
    member: Member,
    table: u64,
    seat: Seat,
    /// What the seat has seen since it was last asked, as JSON with commas between.
    events: Vec<u8>,
}

/// Serialises actions as their texts.
struct Texts<'a, A>(&'a [A]);

impl<A: std::fmt::Display> Serialize for Texts<'_, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(ToString::to_string))
    }
}

impl Remote {
    /// Writes an `act` message to `out`.
    fn ask<G: Console>(
        &mut self,
        view: &G::View<'_>,
        legal: &[G::Action],
        seed: u64,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        out.extend(
            format!(
                r#"{{"type":"act","table":{},"seat":{},"seed":{seed},"view":"#,
                self.table, self.seat
            )
            .bytes(),
        );
        serde_json::to_writer(&mut *out, view)?;
        out.extend(br#","events":["#);
        out.append(&mut self.events);
        out.push(b']');
        if G::LISTS_MOVES {
            out.extend(br#","legal":"#);
            serde_json::to_writer(&mut *out, &Texts(legal))?;
        }
        out.extend(b"}\n");
        Ok(())
    }
}

impl<G: Console> Bot<G> for Remote {
    fn choose(&mut self, view: &G::View<'_>, stream: &mut Stream) -> Result<G::Action, BotError> {
        #[derive(Deserialize)]
        struct Answer {
            action: String,
        }
        let (member, mut legal) = (self.member.clone(), Vec::new());
        if G::LISTS_MOVES {
            G::legal(view, &mut legal);
        }
        let explain = |why: String| {
            if G::LISTS_MOVES { format!("{why}\n{}", legal_moves(&legal)) } else { why }
        };
        let mut member = lock(&member);
        let process = member.as_mut().map_err(|why| explain(why.clone()))?;
        // 53 bits, which every language's JSON keeps whole.
        self.ask::<G>(view, &legal, stream.word() >> 11, &mut process.outbox)?;
        // After a fault, questions and answers may be out of step, so the process is asked no more.
        let Answer { action } = answer(process, r#"{"action": "..."}"#)
            .inspect_err(|why| *member = Err(why.clone()))
            .map_err(explain)?;

        let mut spelt = String::new();
        let mut is_named = |legal: &G::Action| {
            spelt.clear();
            write!(spelt, "{legal}").is_ok() && spelt == action
        };
        let chosen = match G::LISTS_MOVES {
            true => legal.iter().copied().find(|legal| is_named(legal)).ok_or_else(String::new),
            false => G::read_action(view, &action, Lang::En).map_err(|why| format!(": {why}")),
        };
        chosen.map_err(|why| {
            explain(format!("it played '{}', which is not legal{why}", text::excerpt(&action)))
                .into()
        })
    }

    fn listens(&self) -> bool {
        true
    }

    fn observe(&mut self, event: &G::Event) {
        if !self.events.is_empty() {
            self.events.push(b',');
        }
        serde_json::to_writer(&mut self.events, event).expect("an event is plain data");
    }

    /// The message needs no answer, so it travels with the next question.
    fn finish(&mut self, payoff: i64) -> Result<(), BotError> {
        let mut member = lock(&self.member);
        let out = &mut member.as_mut().map_err(|why| why.clone())?.outbox;
        out.extend(
            format!(
                r#"{{"type":"end","table":{},"seat":{},"payoff":{payoff},"events":["#,
                self.table, self.seat
            )
            .bytes(),
        );
        out.append(&mut self.events);
        out.extend(b"]}\n");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::suite::{self, Audit};
    use crate::games::{
        baohuang::Baohuang, bulls_cows::BullsCows, mahjong::Mahjong, pig_kill::PigKill,
    };

    /// The message that the seat to move in `state` would get, with `events` since it was last asked.
    fn message<G: Console>(
        game: &G,
        state: &G::State,
        events: &[(crate::game::Audience, G::Event)],
    ) -> Option<(Seat, String)> {
        let seat = game.to_move(state)?;
        let mut remote = Remote {
            member: Arc::new(Mutex::new(Err(String::new()))),
            table: 0,
            seat,
            events: Vec::new(),
        };
        events
            .iter()
            .filter(|(audience, _)| audience.includes(Some(seat)))
            .for_each(|(_, event)| Bot::<G>::observe(&mut remote, event));
        let (view, mut legal, mut out) = (game.view(state, seat), Vec::new(), Vec::new());
        G::legal(&view, &mut legal);
        remote.ask::<G>(&view, &legal, 0, &mut out).unwrap();
        Some((seat, String::from_utf8(out).unwrap()))
    }

    /// At every question the message is the same with the hidden cards and roles swapped. So is the
    /// first one, with all its events, when they are swapped before the game starts.
    fn messages_hide_what_the_seat_cannot_see<G: Console + Audit>(options: &str) {
        let (game, mut stream, mut legal, mut openings) =
            (suite::game::<G>(options), Stream::for_deals(1, "test"), Vec::new(), 0);
        for index in 0..12 {
            let (dealt, mut events) = (game.dealt(1, index), Vec::new());
            let mut state = dealt.clone();
            game.start(&mut state, &mut events);
            if let Some((seat, first)) = message(&game, &state, &events) {
                // A swap may change the seat's own first draw, which it is right to see. Another is then tried.
                let own_view =
                    |state: &G::State| serde_json::to_string(&game.view(state, seat)).unwrap();
                let twins = (0..100).map(|_| {
                    let (mut twin, mut told) = (dealt.clone(), Vec::new());
                    game.swap_hidden(&mut twin, seat, &mut stream);
                    game.start(&mut twin, &mut told);
                    (twin, told)
                });
                for (twin, told) in
                    twins.filter(|(twin, _)| own_view(twin) == own_view(&state)).take(1)
                {
                    assert_eq!(message(&game, &twin, &told), Some((seat, first.clone())));
                    openings += 1;
                }
            }
            while let Some(seat) = game.to_move(&state) {
                let mut twin = state.clone();
                game.swap_hidden(&mut twin, seat, &mut stream);
                assert_eq!(message(&game, &twin, &[]), message(&game, &state, &[]));
                G::legal(&game.view(&state, seat), &mut legal);
                game.apply(&mut state, legal[stream.below(legal.len())], &mut events);
            }
        }
        assert!(openings > 0, "{}", G::INFO.name);
    }

    #[test]
    fn messages_do_not_change_with_hidden_cards() {
        messages_hide_what_the_seat_cannot_see::<PigKill>("strikes=300 max_turns=60");
        messages_hide_what_the_seat_cannot_see::<BullsCows>("length=2 symbols=5 race=equal");
        messages_hide_what_the_seat_cannot_see::<Baohuang>("");
        messages_hide_what_the_seat_cannot_see::<Mahjong>("");
    }
}
