//! The one rule for values that are solved again when they are opened.
//!
//! Serde hands no context to a value nested in another, so the caller's limits travel beside it,
//! in a variable of the thread.

use std::cell::RefCell;
use std::fmt::Display;

use crate::{Error, Invalid, Limits, Result, Stopped};

thread_local! {
    static OPENING: RefCell<Option<Opening>> = const { RefCell::new(None) };
}

/// A call of [`open_saved`] that is under way.
struct Opening {
    limits: Limits,
    /// Kept here because serde passes on only an error's text.
    stop: Option<Stopped>,
}

/// Puts back the enclosing call, if any, even after a panic.
struct Restore(Option<Opening>);

impl Drop for Restore {
    fn drop(&mut self) {
        OPENING.set(self.0.take());
    }
}

/// Opens saved values under `limits`.
///
/// Some results are checked on opening by solving their game again, and a short file can describe a
/// long game. Plain serde puts no limit on that, so that an answer found under any limits opens.
/// Here `limits` hold for every value of this crate that `open` reads on the calling thread, in any
/// format and however deeply nested. They share one timeout.
///
/// ```
/// use game_theory::impartial::RaceSolution;
/// use game_theory::{Error, Limits, Stopped, open_saved};
///
/// let text = r#"{"rules": {"steps": [1, 250000000], "target": 1000000000000,
///                          "stuck_loses": false, "misere": false}}"#;
/// let limits = Limits::default().max_size(1_000_000);
/// let opened = open_saved(|| serde_json::from_str::<RaceSolution>(text), &limits);
/// assert!(matches!(opened, Err(Error::Stopped(Stopped::TooLarge { .. }))));
/// ```
///
/// # Errors
///
/// [`Error::Stopped`] at a limit. Any other error of `open` becomes [`Invalid::Unreadable`].
#[doc(alias = "deserialize", alias = "load")]
pub fn open_saved<T, E: Display>(
    open: impl FnOnce() -> Result<T, E>,
    limits: &Limits,
) -> Result<T> {
    let opening = Opening { limits: limits.with_clock_running(), stop: None };
    let _restore = Restore(OPENING.replace(Some(opening)));
    open().map_err(|error| match OPENING.take().and_then(|opening| opening.stop) {
        Some(stop) => stop.into(),
        None => Invalid::Unreadable { problem: error.to_string() }.into(),
    })
}

/// Does the work of opening a value: under the limits of [`open_saved`], or else under none.
pub(crate) fn with_limits<T>(work: impl FnOnce(&Limits) -> Result<T>) -> Result<T> {
    let given = OPENING.with_borrow(|opening| Some(opening.as_ref()?.limits.clone()));
    let limits = given.unwrap_or_else(|| Limits::new().max_size(u64::MAX).max_digits(u64::MAX));
    work(&limits).inspect_err(|error| {
        OPENING.with_borrow_mut(|opening| {
            if let (Some(opening), Error::Stopped(stop)) = (opening, error) {
                opening.stop = Some(stop.clone());
            }
        });
    })
}
