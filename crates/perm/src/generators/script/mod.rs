//! What the statements of a file come to.

mod unread;

use std::collections::HashMap;
use std::rc::Rc;

use quarterturn_core::text::lines;

use super::expression::{Names, Parser};
use super::label::{Label, Sign, split_label};
use super::meataxe::Announced;
use super::statement::{Prompt, Statement, Statements, without_block_comments};
use super::value::{Generator, Maker, Value, on_points};
use super::{Generators, LineError, aside};
use crate::PermError;
use crate::scanner::excerpt;

/// How Sage begins to print a group.
const SAGE_GROUP: &str = "Permutation Group with generators";

const WHICH_LIST: PermError = PermError::Ambiguous {
    question: "it is not clear whether a list stands for all the generators, or adds to the others",
    remedy: "put them all in one list, or each on a line of its own",
};

/// The last list or group so far.
struct Last {
    line: usize,
    value: Value,
    /// Whether it is a list that nothing shows to be part of a program.
    is_informal: bool,
}

pub(super) struct Script<'a> {
    maker: &'a Maker<'a>,
    /// Whether its text is a reply, in which a further reply is not looked for.
    is_reply: bool,
    names: Names,
    /// The generators outside lists, but for those whose names were given to others later.
    loose: Vec<Option<Generator>>,
    loose_by_name: HashMap<Rc<str>, usize>,
    last: Option<Last>,
    /// Whether there was a generator or a list that had no name and no prompt.
    has_bare: bool,
    degree: Option<usize>,
    /// The loops and conditions that are open.
    nesting: usize,
    meataxe: Option<Announced>,
    /// Why the file is refused if it has no generators, if it has no list, and if no later list
    /// comes.
    unless_generators: Option<LineError>,
    unless_list: Option<LineError>,
    unless_later_list: Option<LineError>,
}

fn not_followed(statement: &Statement) -> LineError {
    let error = PermError::NotFollowed { statement: excerpt(&statement.text) };
    LineError { line: statement.line, error }
}

impl<'a> Script<'a> {
    pub(super) fn new(maker: &'a Maker) -> Self {
        Self {
            maker,
            is_reply: false,
            names: Names::new(),
            loose: Vec::new(),
            loose_by_name: HashMap::new(),
            last: None,
            has_bare: false,
            degree: None,
            nesting: 0,
            meataxe: None,
            unless_generators: None,
            unless_list: None,
            unless_later_list: None,
        }
    }

    pub(super) fn read(mut self, text: &str) -> Result<Generators, LineError> {
        self.run(&without_block_comments(text))?;
        let line = self.last.as_ref().map_or(1, |last| last.line);
        let generators = self.answer()?;
        let at_line = |error| LineError { line, error };
        let degree = generators.iter().map(|generator| generator.degree).chain(self.degree).max();
        // Whatever else holds a permutation goes first, so that it need not be copied.
        let maker = self.maker;
        drop((self.names, self.last));
        let (mut names, mut perms) = (Vec::new(), Vec::new());
        for (place, Generator { name, perm, degree }) in (1..).zip(generators) {
            if Rc::strong_count(&perm) > 1 {
                maker.keep(degree).map_err(at_line)?;
            }
            names.push(name.map_or_else(|| format!("g{place}"), |name| name.to_string()));
            perms.push(Rc::unwrap_or_clone(perm));
        }
        Ok(Generators { names, perms, degree: degree.unwrap_or(0), first_point: maker.first_point })
    }

    fn run(&mut self, text: &str) -> Result<(), LineError> {
        let mut statements = Statements::new(lines(text));
        while let Some(statement) = statements.next()? {
            let line = statement.line;
            self.maker.work(statement.text.len()).map_err(|error| LineError { line, error })?;
            self.take(&statement)?;
        }
        Ok(())
    }

    fn answer(&mut self) -> Result<Vec<Generator>, LineError> {
        if let Some(Announced { line, .. }) = self.meataxe {
            let expected = "as many images as the header announces";
            let error = PermError::Syntax { at: 1, expected, found: "fewer".to_owned() };
            return Err(LineError { line, error });
        }
        let loose: Vec<_> = std::mem::take(&mut self.loose).into_iter().flatten().collect();
        let refusal = match &self.last {
            Some(_) => self.unless_later_list.take(),
            None if loose.is_empty() => self.unless_list.take().or(self.unless_generators.take()),
            None => self.unless_list.take(),
        };
        refusal.map_or(Ok(()), Err)?;
        let Some(Last { line, value, .. }) = &self.last else { return Ok(loose) };
        self.maker.generators(value).map_err(|error| LineError { line: *line, error })
    }

    fn take(&mut self, statement: &Statement) -> Result<(), LineError> {
        let at_line = |error| LineError { line: statement.line, error };
        if self.take_meataxe(statement).map_err(at_line)? || aside::is_rule(&statement.text) {
            return Ok(());
        }
        if let Some(degree) = aside::stated_degree(&statement.text) {
            self.degree = self.degree.max(Some(degree));
            self.unless_generators = None;
            return Ok(());
        }
        let (mut label, mut body) = split_label(&statement.text);
        if label.is_some_and(|label| label.sign == Sign::Colon && label.is_plural()) {
            (label, body) = split_label(body);
        }
        if body.trim().is_empty() && label.is_none_or(|label| label.sign == Sign::Colon) {
            self.unless_generators.get_or_insert_with(|| not_followed(statement));
            return Ok(());
        }
        if self.take_control(statement)? || self.take_addition(statement)? {
            return Ok(());
        }
        // At GAP's prompt, `=` compares.
        let is_comparison = statement.prompt == Some(Prompt::Gap)
            && label.is_some_and(|l| l.sign == Sign::Equals && self.names.contains_key(l.name));
        if is_comparison {
            return Ok(());
        }
        if aside::is_fact(label, body) {
            return self.take_fact(statement, label, body);
        }
        match self.evaluate(statement, body) {
            Ok(values) if !matches!(values[..], [Value::Unknown { .. }]) => {
                self.check_echo(statement, &values)?;
                self.take_values(statement, label, values).map_err(at_line)
            }
            Err(error @ LineError { error: PermError::Zero | PermError::Stopped(_), .. }) => {
                Err(error)
            }
            outcome => self.take_unread(statement, label, body, outcome),
        }
    }

    /// The values in `body`, which is the end of `statement`.
    fn evaluate(&self, statement: &Statement, body: &str) -> Result<Vec<Value>, LineError> {
        let body = body.trim_start().strip_prefix(SAGE_GROUP).unwrap_or(body);
        let is_sage = statement.prompt == Some(Prompt::Sage);
        let mut parser = Parser::new(body, self.maker, &self.names, is_sage);
        let values = parser.whole();
        values.map_err(|error| LineError { line: statement.line_at(parser.left_at_value), error })
    }

    fn take_meataxe(&mut self, statement: &Statement) -> Result<bool, PermError> {
        let Some(mut announced) = self.meataxe.take() else {
            self.meataxe = Announced::by_header(&statement.text, statement.line);
            return Ok(self.meataxe.is_some());
        };
        for written in announced.add(&statement.text)? {
            let generator = self.maker.generator(written)?;
            self.take_values(statement, None, vec![Value::Perm(generator)])?;
        }
        self.meataxe = Some(announced).filter(|announced| !announced.is_done());
        Ok(true)
    }

    /// Follows GAP's `Add(list, perm)` and `Append(list, perms)`.
    fn take_addition(&mut self, statement: &Statement) -> Result<bool, LineError> {
        let Some((verb @ ("Add" | "Append"), arguments)) =
            statement.text.split_once('(').map(|(verb, arguments)| (verb.trim(), arguments))
        else {
            return Ok(false);
        };
        let at_line = |error| LineError { line: statement.line, error };
        let (name, added) = arguments.split_once(',').ok_or_else(|| not_followed(statement))?;
        let added = added.trim_end().strip_suffix(')').ok_or_else(|| not_followed(statement))?;
        let [added] = &self.evaluate(statement, added)?[..] else {
            return Err(not_followed(statement));
        };
        let added = match verb {
            "Add" => vec![self.maker.perm(added).map_err(at_line)?],
            _ => self.maker.generators(added).map_err(at_line)?,
        };
        self.maker.keep(16 * added.len()).map_err(at_line)?;

        // GAP leaves a group as it is when the list that it was made from changes.
        let follows_group = matches!(self.last.take(), Some(Last { value: Value::Group(_), .. }));
        let Some(Value::List(list)) = self.names.get_mut(name.trim()) else {
            return Err(not_followed(statement));
        };
        // A list that has a second name would change under that one too.
        let items = Rc::get_mut(list).ok_or_else(|| not_followed(statement))?;
        items.extend(added.into_iter().map(Value::Perm));
        let value = Value::List(Rc::clone(list));
        self.last = Some(Last { line: statement.line, value, is_informal: false });
        if follows_group {
            self.unless_later_list = Some(at_line(PermError::Ambiguous {
                question: "this changes a list after a group was made, and either may be meant",
                remedy: "end with the group that you want",
            }));
        }
        Ok(true)
    }

    fn take_values(
        &mut self,
        statement: &Statement,
        label: Option<Label>,
        values: Vec<Value>,
    ) -> Result<(), PermError> {
        let is_program = statement.prompt.is_some()
            || statement.has_semicolon
            || label.is_some_and(|label| label.sign == Sign::Assignment);
        let is_bare = label.is_none() && statement.prompt.is_none();
        let name = label.map(|label| Rc::<str>::from(label.name));
        if let Some(Label { name, sign }) = label.filter(|l| self.names.contains_key(l.name)) {
            if sign == Sign::Equals && !is_program {
                return Err(PermError::Ambiguous {
                    question: "this name is given twice, so its first generator may or may not count",
                    remedy: "give each its own name, or remove one",
                });
            }
            // A label before a colon only describes, so several generators may share one.
            if let Some(old) = self.loose_by_name.remove(name).filter(|_| sign != Sign::Colon) {
                self.loose[old] = None;
            }
        }

        let value = match &values[..] {
            [list @ (Value::List(_) | Value::Group(_))] => {
                let is_informal = matches!(list, Value::List(_)) && !is_program;
                let follows_informal = self.last.as_ref().is_some_and(|last| last.is_informal);
                if self.has_bare || is_informal && follows_informal {
                    return Err(WHICH_LIST);
                }
                self.last = Some(Last { line: statement.line, value: list.clone(), is_informal });
                self.unless_later_list = None;
                list.clone()
            }
            _ if self
                .last
                .as_ref()
                .is_some_and(|last| is_bare || last.is_informal && !is_program) =>
            {
                // A list that is made later may still say which count.
                let refusal = LineError { line: statement.line, error: WHICH_LIST };
                self.unless_later_list = Some(refusal);
                self.take_loose(name.as_ref(), &values)?
            }
            _ => self.take_loose(name.as_ref(), &values)?,
        };
        self.has_bare |= is_bare;
        self.names.extend(name.map(|name| (name, value)));
        Ok(())
    }

    /// Adds generators that stand in no list, and returns what their `name` then means.
    fn take_loose(&mut self, name: Option<&Rc<str>>, values: &[Value]) -> Result<Value, PermError> {
        let mut generators = Vec::new();
        for value in values {
            let generator = self.maker.perm(value)?;
            let degree = self.degree.unwrap_or(generator.degree);
            generators.push(on_points(generator, degree)?);
        }
        let value = match (name, &mut generators[..]) {
            (Some(name), [generator]) => {
                generator.name = Some(Rc::clone(name));
                self.loose_by_name.insert(Rc::clone(name), self.loose.len());
                Value::Perm(generator.clone())
            }
            _ => Value::Group(generators.clone().into()),
        };
        self.loose.extend(generators.into_iter().map(Some));
        Ok(value)
    }
}
