//! Environments, recordings, and the layout of their arrays.

use std::sync::{Mutex, MutexGuard};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use paiju::embed::{self, Recording, Step, Table};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::{BadInputError, arrays, exception};

#[pyfunction]
pub fn count(text: &str) -> Option<u64> {
    embed::count(text)
}

/// A field's name, its length and its largest value.
type Field = (&'static str, usize, u8);

/// A game's usual name, the version of its layout, its fields and the names of its actions.
#[pyfunction]
pub fn layout(game: &str) -> PyResult<(&'static str, u32, Vec<Field>, Vec<String>)> {
    let (name, layout) = embed::layout(game).map_err(exception)?;
    let fields = layout.fields().map(|field| (field.name, field.length, field.most));
    Ok((
        name,
        layout.version,
        fields.collect(),
        (0..layout.actions).map(layout.action_name).collect(),
    ))
}

#[derive(FromPyObject)]
struct Games {
    game: String,
    seed: u64,
    set: Vec<String>,
    hand: Vec<String>,
    bot: Vec<String>,
    place: Vec<String>,
    threads: Option<usize>,
}

fn table(py: Python<'_>, games: Games) -> PyResult<Table> {
    let Games { game, seed, set, hand, bot, place, threads } = games;
    let games = embed::Games { game, seed, set, hand, bot, place, threads };
    py.detach(|| Table::new(games)).map_err(exception)
}

/// Waiting here would hold the interpreter's lock, which the other thread needs in order to finish.
fn lock<T>(mutex: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    mutex.try_lock().map_err(|_| {
        BadInputError::new_err("another thread is using these games: give each thread its own")
    })
}

#[pyclass(frozen)]
pub struct Environment(Mutex<embed::Environment>);

impl Environment {
    fn advance<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut embed::Environment) -> Result<Step, paiju::Error> + Send,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let games = &mut *lock(&self.0)?;
        let Step { obs, mask, seat, index, reward, ended_index } =
            py.detach(|| work(games)).map_err(exception)?;
        let done: Vec<_> = ended_index.iter().map(|&index| index >= 0).collect();
        let arrays = (
            arrays::rows(py, obs, games.table().layout.size())?,
            arrays::mask(py, mask, seat.len())?,
            seat.into_pyarray(py),
            index.into_pyarray(py),
            arrays::rows(py, reward, games.table().seats)?,
            done.into_pyarray(py),
            ended_index.into_pyarray(py),
        );
        arrays.into_pyobject(py)
    }
}

#[pymethods]
impl Environment {
    #[new]
    fn new(py: Python<'_>, games: Games, n: usize) -> PyResult<Self> {
        Ok(Self(Mutex::new(embed::Environment::new(table(py, games)?, n).map_err(exception)?)))
    }

    fn seats(&self) -> PyResult<usize> {
        Ok(lock(&self.0)?.table().seats)
    }

    fn progress(&self) -> PyResult<(u64, u64)> {
        Ok(lock(&self.0)?.progress())
    }

    fn reset<'py>(&self, py: Python<'py>, first: u64) -> PyResult<Bound<'py, PyTuple>> {
        self.advance(py, |games| games.reset(first))
    }

    fn step<'py>(
        &self,
        actions: PyReadonlyArray1<'py, i64>,
        restarts: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let numbers = actions.as_array().to_vec();
        self.advance(actions.py(), |games| games.step(&numbers, restarts))
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        row: usize,
        seat: usize,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        Ok(lock(&self.0)?.observe(row, seat).map_err(exception)?.into_pyarray(py))
    }
}

#[pyclass(frozen)]
pub struct Recorder(Mutex<embed::Recorder>);

#[pymethods]
impl Recorder {
    #[new]
    fn new(py: Python<'_>, games: Games) -> PyResult<Self> {
        Ok(Self(Mutex::new(embed::Recorder {
            table: table(py, games)?,
            moves: Recording::default(),
        })))
    }

    /// Records the deals from `first` up to `end`. Returns the bytes that it then holds, or `None` if they would
    /// pass `max_bytes`.
    fn add(
        &self,
        py: Python<'_>,
        first: u64,
        end: u64,
        max_bytes: usize,
    ) -> PyResult<Option<usize>> {
        let recorder = &mut *lock(&self.0)?;
        let row = Recording::row_bytes(recorder.table.layout);
        let fits = py.detach(|| recorder.add(first..end, max_bytes / row)).map_err(exception)?;
        Ok(fits.then_some(row * recorder.moves.action.len()))
    }

    /// Gives up the arrays that it holds.
    fn take<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let recorder = &mut *lock(&self.0)?;
        let Recording { obs, mask, action, seat, index, payoff } =
            std::mem::take(&mut recorder.moves);
        let arrays = (
            arrays::rows(py, obs, recorder.table.layout.size())?,
            arrays::rows(py, mask, recorder.table.layout.actions)?,
            action.into_pyarray(py),
            seat.into_pyarray(py),
            index.into_pyarray(py),
            payoff.into_pyarray(py),
        );
        arrays.into_pyobject(py)
    }
}
