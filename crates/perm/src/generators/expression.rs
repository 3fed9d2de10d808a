//! Working out one expression.
//!
//! ```text
//! items   = product { "," product }
//! product = power { ("*" | "/") power }
//! power   = primary { ("^" | "**") (integer | primary) }
//! primary = cycles | number | name [ member ] | function "(" items ")" | bracket items bracket
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use super::call::{Function, function};
use super::value::{Generator, Maker, Value, not_a_perm, on_points};
use crate::scanner::{FirstPoint, Scanner, Written, excerpt, is_number};
use crate::{Perm, PermError};

/// The most brackets that may be open at once.
const MAX_NESTING: usize = 32;

/// The most items in a list. A file has room for no more generators.
const MAX_ITEMS: usize = 1 << 23;

pub(super) type Names = HashMap<Rc<str>, Value>;

pub(super) struct Parser<'a> {
    scanner: Scanner<'a>,
    maker: &'a Maker<'a>,
    names: &'a Names,
    is_sage: bool,
    nesting: usize,
    /// How much of the text was left where the latest value began, to place an error.
    pub(super) left_at_value: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, maker: &'a Maker, names: &'a Names, is_sage: bool) -> Self {
        let (scanner, left_at_value) = (Scanner::new(text, maker.first_point), text.len());
        Self { scanner, maker, names, is_sage, nesting: 0, left_at_value }
    }

    /// The values in the whole text, which have commas between them.
    pub(super) fn whole(&mut self) -> Result<Vec<Value>, PermError> {
        let values = self.items_or_images(None)?;
        self.scanner.expect_end().map(|()| values)
    }

    /// Where nothing else is expected, a number begins a list of images that needs no bracket.
    fn items_or_images(&mut self, close: Option<&str>) -> Result<Vec<Value>, PermError> {
        if !self.scanner.is_at_number() {
            return self.items(close);
        }
        self.maker.counting_from(FirstPoint::One)?;
        let images = self.maker.generator(self.scanner.rows()?)?;
        self.close(close).map(|()| vec![Value::Perm(images)])
    }

    fn close(&mut self, bracket: Option<&str>) -> Result<(), PermError> {
        bracket.map_or(Ok(()), |bracket| self.scanner.expect(bracket, "`,` or a closing bracket"))
    }

    fn items(&mut self, close: Option<&str>) -> Result<Vec<Value>, PermError> {
        let mut items = Vec::new();
        loop {
            // A spreadsheet pads its short rows with empty cells.
            while self.scanner.eat(",") {}
            let rest = self.scanner.rest;
            if close.map_or(rest.is_empty(), |close| rest.starts_with(close)) {
                break;
            }
            self.maker.work(0)?;
            if items.len() == MAX_ITEMS {
                return Err(self.scanner.unexpected("a shorter list"));
            }
            items.push(self.product()?);
            if !self.scanner.eat(",") {
                break;
            }
        }
        self.close(close).map(|()| items)
    }

    fn product(&mut self) -> Result<Value, PermError> {
        let first = self.power()?;
        if !self.scanner.rest.trim_start().starts_with(['*', '/']) {
            return Ok(first);
        }
        let Generator { perm, degree, .. } = self.maker.perm(&first)?;
        let mut product = Written { perm: Rc::unwrap_or_clone(perm), degree };
        loop {
            let is_inverse = self.scanner.eat("/");
            if !is_inverse && !self.scanner.eat("*") {
                return Ok(Value::Perm(self.maker.generator(product)?));
            }
            let factor = self.power()?;
            let Generator { perm, degree, .. } = self.maker.perm(&factor)?;
            let perm = if is_inverse { Rc::new(perm.inverse()) } else { perm };
            self.maker.multiply(&mut product, &perm, degree)?;
        }
    }

    fn power(&mut self) -> Result<Value, PermError> {
        let mut value = self.primary()?;
        while self.scanner.eat("^") || self.scanner.eat("**") {
            let Generator { perm, mut degree, .. } = self.maker.perm(&value)?;
            let perm =
                match self.integer() {
                    Some(exponent) => perm.pow(exponent),
                    None => match self.primary()? {
                        Value::Number(exponent) => perm.pow(exponent.try_into().map_err(|_| {
                            self.scanner.unexpected("an exponent of up to 18 digits")
                        })?),
                        by => {
                            let by = self.maker.perm(&by)?;
                            degree = degree.max(by.degree);
                            perm.conjugate(&by.perm)
                        }
                    },
                };
            self.maker.work(4 * degree)?;
            value = Value::Perm(Generator { name: None, perm: Rc::new(perm), degree });
            // A power is seldom kept: more often it is a factor, and its product is counted.
            if !self.scanner.rest.trim_start().starts_with(['*', '/', '^']) {
                self.maker.keep(degree)?;
            }
        }
        Ok(value)
    }

    /// An exponent such as `2`, `-1`, `(-1)` or `{-1}`, if one is next.
    fn integer(&mut self) -> Option<i64> {
        let mut ahead = self.scanner.clone();
        let close = [("(", ")"), ("{", "}")].into_iter().find(|(open, _)| ahead.eat(open));
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let size: i64 = ahead.word().parse().ok()?;
        close.is_none_or(|(_, close)| ahead.eat(close)).then(|| self.scanner = ahead)?;
        Some(sign * size)
    }

    fn primary(&mut self) -> Result<Value, PermError> {
        self.left_at_value = self.scanner.rest.trim_start().len();
        if self.nesting == MAX_NESTING {
            return Err(self.scanner.unexpected("fewer brackets within brackets"));
        }
        self.nesting += 1;
        let value = self.unnested_primary();
        self.nesting -= 1;
        value
    }

    fn unnested_primary(&mut self) -> Result<Value, PermError> {
        if self.scanner.is_at_cycle() {
            let start = self.scanner.rest;
            let cycles = self.scanner.cycles_joined_by(|_| false);
            // SymPy prints its cycles without commas.
            if start[..start.len() - self.scanner.rest.len()].contains(',') {
                self.maker.counting_from(FirstPoint::One)?;
            }
            return Ok(Value::Perm(self.maker.generator(cycles?)?));
        }
        let brackets = [("[", "]"), ("{", "}"), ("<", ">"), ("⟨", "⟩")];
        if let Some((_, close)) = brackets.into_iter().find(|(open, _)| self.scanner.eat(open)) {
            return self.list(close);
        }
        let groupings = [("(", ")"), ("\"", "\""), ("'", "'")];
        if let Some((_, close)) = groupings.into_iter().find(|(open, _)| self.scanner.eat(open)) {
            let mut items = self.items_or_images(Some(close))?;
            return if items.len() == 1 { Ok(items.remove(0)) } else { self.maker.list(items) };
        }
        match self.scanner.word() {
            "" => Err(self.scanner.unexpected("cycles, images or a name")),
            digits if is_number(digits) => digits.parse().map(Value::Number).map_err(|_| {
                PermError::TooLarge { value: excerpt(digits), limit: Perm::MAX_DEGREE }
            }),
            name => self.named(name),
        }
    }

    fn list(&mut self, close: &str) -> Result<Value, PermError> {
        if !self.scanner.is_at_number() {
            let items = self.items(Some(close))?;
            return self.maker.list(items);
        }
        let mut points = self.scanner.points()?;
        if let [first] = points[..]
            && self.scanner.eat("..")
        {
            let last = self.scanner.word().parse::<usize>();
            let last = last.map_err(|_| self.scanner.unexpected("the end of the range"))?;
            self.maker.keep(last.saturating_sub(first).saturating_mul(2))?;
            points = (first..=last).collect();
        }
        self.maker.work(points.len())?;
        self.scanner.expect(close, "a point or a closing bracket")?;
        Ok(Value::Points(points.into()))
    }

    fn named(&mut self, name: &str) -> Result<Value, PermError> {
        let value = match (self.names.get(name), function(name)) {
            (Some(value), _) => self.member(value)?,
            _ if ["PermutationGroup", "sub"].contains(&name) && self.scanner.eat("<") => {
                return self.magma_group();
            }
            (None, Some(function)) => return self.call(function),
            (None, None) if self.scanner.eat("(") => {
                let is_symmetric = ["Sym", "SymmetricGroup"].contains(&name);
                let degree = self.scanner.clone().word().parse().ok().filter(|_| is_symmetric);
                self.skip_to(&[')']);
                self.close(Some(")"))?;
                Value::Unknown { function: excerpt(name).into(), degree }
            }
            (None, None) => return Err(PermError::Unknown { name: excerpt(name) }),
        };
        if !self.scanner.eat("!") {
            return Ok(value);
        }
        // Magma puts a permutation into a group with `Sym(5)!(1,2)`.
        let element = self.primary()?;
        let element = self.maker.perm(&element)?;
        Ok(Value::Perm(match value {
            Value::Unknown { degree: Some(degree), .. } => on_points(element, degree)?,
            _ => element,
        }))
    }

    /// `value`, or the generator of it that `G.1` picks.
    fn member(&mut self, value: &Value) -> Result<Value, PermError> {
        let mut ahead = self.scanner.clone();
        let member = match value {
            Value::Group(generators) if ahead.eat(".") => {
                let place = ahead.word().parse::<usize>().ok();
                place.and_then(|p| generators.get(p.checked_sub(1)?)).cloned().map(Value::Perm)
            }
            _ => return Ok(value.clone()),
        };
        let member = member.ok_or_else(|| self.scanner.unexpected("the number of a generator"))?;
        self.scanner = ahead;
        Ok(member)
    }

    /// Goes on to the first of `ends` that is in no further bracket.
    fn skip_to(&mut self, ends: &[char]) {
        let mut open = 0usize;
        let end = self.scanner.rest.find(|symbol| {
            let is_end = open == 0 && ends.contains(&symbol);
            open += usize::from("([{".contains(symbol));
            open = open.saturating_sub(")]}".contains(symbol).into());
            is_end
        });
        self.scanner.rest = &self.scanner.rest[end.unwrap_or(self.scanner.rest.len())..];
    }

    fn call(&mut self, function: Function) -> Result<Value, PermError> {
        if function == Function::Permutation && self.scanner.is_at_cycle() {
            return self.sympy_cycles();
        }
        let close = if self.scanner.eat("[") { "]" } else { ")" };
        if close == ")" {
            self.scanner.expect("(", "`(`")?;
        }
        if function == Function::Subgroup {
            self.skip_to(&[',', ')']);
        }
        let arguments = self.items(Some(close))?;
        let result = self.maker.call(function, &arguments, self.is_sage)?;
        result.ok_or_else(|| self.scanner.unexpected("other arguments before this"))
    }

    /// What follows the name in `Permutation(0, 1)(2, 3)` or `Permutation(0, 1, size=4)`.
    fn sympy_cycles(&mut self) -> Result<Value, PermError> {
        let first_point = self.maker.counting_from(FirstPoint::Zero)?;
        let (mut cycles, mut size) = (Vec::new(), None);
        while self.scanner.eat("(") {
            cycles.push(self.scanner.points()?);
            if self.scanner.eat("size") {
                self.scanner.expect("=", "`=`")?;
                size = self.scanner.points()?.pop();
            }
            self.scanner.expect(")", "a point or `)`")?;
        }
        let generator = self.maker.generator(first_point.cycles(&cycles)?)?;
        let degree = size.unwrap_or(generator.degree);
        on_points(generator, degree).map(Value::Perm)
    }

    /// What follows the bracket in `PermutationGroup< 5 | (1,2), (2,3) >` or `sub< G | (1,2) >`.
    fn magma_group(&mut self) -> Result<Value, PermError> {
        let degree = match self.primary()? {
            Value::Number(degree) => Some(degree),
            Value::Unknown { degree, .. } => degree,
            Value::Group(generators) => generators.iter().map(|generator| generator.degree).max(),
            other => return Err(not_a_perm(&other)),
        };
        self.scanner.expect("|", "`|`")?;
        let mut generators = Vec::new();
        for item in self.items(Some(">"))? {
            for generator in self.maker.generators(&item)? {
                let degree = degree.unwrap_or(generator.degree);
                generators.push(on_points(generator, degree)?);
            }
        }
        self.maker.keep(generators.len() * 8)?;
        Ok(Value::Group(generators.into()))
    }
}
