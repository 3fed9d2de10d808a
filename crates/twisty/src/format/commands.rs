//! The commands of a ksolve scramble file, each of which holds until the next of its kind.

use quarterturn_core::text::Line;

use super::tws_block::{is_end, keyword, number};
use crate::definition::Parts;
use crate::error::clipped;
use crate::scramble::Settings;
use crate::{InputError, Scramble, TurnMetric};

/// A command that cannot be followed is an error for every scramble that it would hold for.
#[derive(Default)]
pub(super) struct Commands {
    metric: Option<Result<TurnMetric, InputError>>,
    max_length: Option<Result<usize, InputError>>,
    slack: Option<Result<usize, InputError>>,
    move_limits: Option<InputError>,
    /// A statement that belongs in the definition. Nothing undoes it.
    misplaced: Option<InputError>,
}

impl Commands {
    /// Takes the first of `lines`, with its block, if it is a command.
    pub(super) fn take(&mut self, parts: &Parts, lines: &mut &[Line]) -> bool {
        let (line, is_gap) = (lines[0], |c: char| c.is_whitespace() || ":=".contains(c));
        let (written, rest) =
            line.text().trim().split_once(is_gap).unwrap_or((line.text().trim(), ""));
        let (command, rest) = (written.to_lowercase(), rest.trim_matches(is_gap));
        if parts.power(written).is_some() {
            return false;
        }
        let refusal = |advice| InputError::Unsupported {
            what: format!("`{}` on line {}", clipped(line.text()), line.number()),
            advice,
        };
        let amount = || Some(number(rest).map_err(|_| refusal("it takes one whole number")));
        let metric = |metric| {
            Some(if rest.is_empty() {
                Ok(metric)
            } else {
                Err(refusal("it stands alone on its line"))
            })
        };
        let mut length = 1;
        match command.as_str() {
            "qtm" => self.metric = metric(TurnMetric::Quarter),
            "htm" => self.metric = metric(TurnMetric::Turns),
            "stm" => self.metric = metric(TurnMetric::Slice),
            "etm" => self.metric = Some(Err(refusal("the metrics are QTM, HTM and STM"))),
            "maxdepth" => self.max_length = amount(),
            "slack" => self.slack = amount(),
            "movelimits" => {
                length = block_length(lines);
                let is_empty = length == 2 && rest.is_empty() && is_end(lines[1]);
                self.move_limits = (!is_empty)
                    .then(|| refusal("to do without a move, choose the moves to solve with"));
            }
            "ignore" | "block" | "forbiddenpairs" | "forbiddengroups" => {
                length = block_length(lines);
                self.misplaced = Some(refusal("it is a statement for a definition"));
            }
            _ => return false,
        }
        *lines = &lines[length..];
        true
    }

    pub(super) fn applied_to(&self, scramble: Scramble) -> Result<Scramble, InputError> {
        if let Some(error) = self.misplaced.as_ref().or(self.move_limits.as_ref()) {
            return Err(error.clone());
        }
        let settings = Settings {
            metric: self.metric.clone().transpose()?,
            max_length: self.max_length.clone().transpose()?,
            slack: self.slack.clone().transpose()?.unwrap_or_default(),
        };
        Ok(Scramble { settings, ..scramble })
    }
}

/// The lines up to the first `End`, or up to the next scramble if that comes first.
pub(super) fn block_length(lines: &[Line]) -> usize {
    let is_inside = |line: &&Line| {
        let keyword = keyword(**line).0;
        !is_end(**line) && !keyword.starts_with("scramble") && keyword != "randomscramble"
    };
    let length = 1 + lines[1..].iter().take_while(is_inside).count();
    length + usize::from(lines.get(length).is_some_and(|line| is_end(*line)))
}
