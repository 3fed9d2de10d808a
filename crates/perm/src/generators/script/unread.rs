//! Statements that give no generators by themselves, and what programs reply.

use std::collections::HashSet;

use super::super::label::{Label, Sign};
use super::super::statement::{Reply, Statement};
use super::super::value::{Value, on_points};
use super::super::{LineError, aside};
use super::{Script, not_followed};
use crate::PermError;
use crate::scanner::excerpt;

impl Script<'_> {
    /// Skips loops, conditions and functions, provided that they cannot touch the generators.
    pub(super) fn take_control(&mut self, statement: &Statement) -> Result<bool, LineError> {
        let opens = |word| ["for", "while", "if", "repeat", "else"].contains(&word);
        if !statement.has_semicolon && !aside::words(&statement.text).next().is_some_and(opens) {
            return Ok(false);
        }
        let code = aside::unquoted(&statement.text);
        let change = aside::nesting(&code);
        if change.is_none() && self.nesting == 0 {
            return Ok(false);
        }
        if aside::may_change_lists(&code) || code.contains(":=") || aside::holds_points(&code) {
            return Err(not_followed(statement));
        }
        self.nesting = self.nesting.saturating_add_signed(change.unwrap_or(0));
        Ok(true)
    }

    pub(super) fn take_fact(
        &mut self,
        statement: &Statement,
        label: Option<Label>,
        body: &str,
    ) -> Result<(), LineError> {
        self.unless_generators.get_or_insert_with(|| not_followed(statement));
        let unknown = Value::Unknown { function: excerpt(body).into(), degree: None };
        self.set_aside(statement, label, body.trim().parse().map_or(unknown, Value::Number))
    }

    /// Gives a name to something that is no generator, unless the name is that of some.
    fn set_aside(
        &mut self,
        statement: &Statement,
        label: Option<Label>,
        value: Value,
    ) -> Result<(), LineError> {
        match label.and_then(|label| self.names.insert(label.name.into(), value)) {
            None | Some(Value::Number(_) | Value::Unknown { .. }) => Ok(()),
            Some(_) => Err(not_followed(statement)),
        }
    }

    /// The generators that a program printed, if that is what it did.
    fn read_reply(&self, reply: &Reply) -> Option<Value> {
        if self.is_reply {
            return None;
        }
        let mut printed = Self { is_reply: true, ..Self::new(self.maker) };
        // A single permutation may be wrapped anywhere between its cycles.
        let text = reply.text.replace("\\\n", "");
        let is_one = text.trim_start().starts_with('(');
        printed.run(&if is_one { text.replace('\n', " ") } else { text }).ok()?;
        let is_list = printed.last.is_some() || printed.degree.is_some();
        let mut generators = printed.answer().ok()?;
        if let Some(degree) = printed.degree {
            let stated = generators.into_iter().map(|generator| on_points(generator, degree));
            generators = stated.collect::<Result<_, _>>().ok()?;
        }
        match generators.len() {
            _ if !reply.text.contains(['(', '{']) => None,
            1 if !is_list => generators.pop().map(Value::Perm),
            _ => Some(Value::Group(generators.into())),
        }
    }

    /// Makes sure that the reply to a statement that was read adds no generator to it.
    pub(super) fn check_echo(
        &self,
        statement: &Statement,
        values: &[Value],
    ) -> Result<(), LineError> {
        let Some(reply) = &statement.reply else { return Ok(()) };
        let Some(echo) = self.read_reply(reply) else { return Ok(()) };
        let all = |value| self.maker.generators(value).unwrap_or_default();
        let typed: HashSet<_> = values.iter().flat_map(all).map(|known| known.perm).collect();
        if all(&echo).iter().all(|echo| echo.perm.is_identity() || typed.contains(&echo.perm)) {
            return Ok(());
        }
        let error = PermError::Ambiguous {
            question: "this may be the reply to the line above, but it differs from it",
            remedy: "give it a prompt or a name if it is a generator, and otherwise remove it",
        };
        Err(LineError { line: reply.line, error })
    }

    /// Decides about a statement that is no generator and no list, as far as can be seen.
    pub(super) fn take_unread(
        &mut self,
        statement: &Statement,
        label: Option<Label>,
        body: &str,
        outcome: Result<Vec<Value>, LineError>,
    ) -> Result<(), LineError> {
        let line = statement.line;
        let (unknown, refusal) = match outcome {
            Ok(mut values) => (values.remove(0), not_followed(statement)),
            Err(error) => {
                let unknown = Value::Unknown { function: excerpt(body).into(), degree: None };
                (
                    unknown,
                    if aside::is_unknown_call(body) { not_followed(statement) } else { error },
                )
            }
        };
        let is_code = statement.prompt.is_some()
            || statement.has_semicolon
            || label.is_some_and(|label| label.sign != Sign::Colon);
        let is_first = self.loose.is_empty() && self.last.is_none();
        if is_first && !is_code && aside::is_prose(&statement.text) {
            self.unless_generators.get_or_insert(refusal);
            return Ok(());
        }

        let code = aside::unquoted(&statement.text);
        if aside::may_change_lists(&code) {
            return Err(not_followed(statement));
        }
        let is_list = |word| matches!(self.names.get(word), Some(Value::List(_) | Value::Group(_)));
        let is_about_list = aside::words(body).any(is_list);
        let is_redefinition = label.is_some_and(|label| self.names.contains_key(label.name));
        if let Some(printed) = statement.reply.as_ref().and_then(|reply| self.read_reply(reply)) {
            // What is worked out from a list, such as its centre, does not take the list's place.
            return if is_about_list && !is_redefinition {
                self.set_aside(statement, label, printed)
            } else {
                let taken = self.take_values(statement, label, vec![printed]);
                taken.map_err(|error| LineError { line, error })
            };
        }

        let is_question = aside::is_unknown_call(body)
            || aside::is_chore(body)
            || is_code && label.is_none() && is_about_list && aside::words(body).any(|w| w == "in");
        if !is_question || aside::holds_points(body) && !is_about_list && statement.prompt.is_none()
        {
            return Err(refusal);
        }
        // Without a list to say which generators count, this might be one, or hold some.
        let is_about_nothing = !aside::words(body).any(|word| self.names.contains_key(word));
        let may_count = label.is_some()
            || aside::holds_points(body)
            || is_about_nothing && !is_code && !is_first;
        let doubt = if may_count { &mut self.unless_list } else { &mut self.unless_generators };
        doubt.get_or_insert(refusal);
        self.set_aside(statement, label, unknown)
    }
}
