//! The flags that ask for a short solution in place of the shortest, and their answers.

use std::time::Duration;

use clap::Args;
use quarterturn::Cost;
use quarterturn::search::{Shortened, Solution, Until};

use crate::answer::{Answer, counted};
use crate::session::Session;
use crate::{interrupt, options};

#[derive(Args)]
pub(crate) struct ShortFlags {
    /// Find a short solution at once, on a puzzle of any size; it need not be shortest
    #[arg(long)]
    any: bool,

    /// With --any, go on shortening each solution for this long, set-up apart
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, requires = "any")]
    improve: Option<Duration>,

    /// With --any, go on until a solution has at most N moves
    #[arg(long, value_name = "N", requires = "any", conflicts_with = "improve")]
    at_most: Option<Cost>,
}

impl ShortFlags {
    /// How long to go on, or `None` if a shortest solution is wanted.
    pub(crate) fn until(&self) -> Option<Until> {
        let further = self.improve.map(Until::Elapsed).or(self.at_most.map(Until::AtMost));
        further.or(self.any.then_some(Until::Solved))
    }

    /// Lets an interrupt cancel the session's limits, if there will be a best answer so far. Call it
    /// after the input is read, so that Ctrl-C still ends a command that waits for a keyboard.
    pub(crate) fn catch_interrupts(&self, session: &mut Session) {
        if self.until().is_some() {
            session.limits = session.limits.clone().cancel_on(&interrupt::catch());
        }
    }
}

/// The answer for `outcome`. `show` gives that for a solution, and is told what to claim of it.
pub(crate) fn answer<Move>(
    outcome: Shortened<Move>,
    show: impl FnOnce(Solution<Move>, &str) -> Answer,
) -> Answer {
    match outcome {
        Shortened::Solved(solution) if solution.is_optimal() => {
            show(solution, "Shortest").key("optimal", true)
        }
        Shortened::Solved(solution) => {
            show(solution, "Solved, perhaps not by the shortest way").key("optimal", false)
        }
        Shortened::Stopped { best, stopped } => {
            let best = show(best, "The best so far").key("optimal", false);
            best.then(stopped.into())
        }
        Shortened::Impossible { lower_bound } => impossible(lower_bound),
    }
}

/// The answer where it is proved that no solution is as short as was asked.
pub(crate) fn impossible(lower_bound: Cost) -> Answer {
    let least = counted(lower_bound.into(), "move");
    Answer::unsolvable(format!("it takes at least {least}")).key("lower_bound", lower_bound)
}
