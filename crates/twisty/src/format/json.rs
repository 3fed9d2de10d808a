//! JSON values that know their line.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::InputError;

/// A value in a text that is known to be JSON.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    raw: &'a str,
    text: &'a str,
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

pub(super) fn is_object(text: &str) -> bool {
    let inside = without_mark(text).trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// The values in `text`, up to the first fault.
pub(super) fn values(text: &str) -> impl Iterator<Item = Result<Node<'_>, InputError>> {
    let text = without_mark(text);
    serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().map(
        move |value| match value {
            Ok(raw) => Ok(Node { raw: raw.get(), text }),
            Err(error) => Err(InputError::Json(error.to_string()).at(error.line())),
        },
    )
}

impl<'a> Node<'a> {
    pub(super) fn line(self) -> usize {
        let offset = self.raw.as_ptr().addr() - self.text.as_ptr().addr();
        1 + self.text[..offset].matches('\n').count()
    }

    /// `outcome`, with this value's line for its error.
    pub(super) fn locate<T>(self, outcome: Result<T, InputError>) -> Result<T, InputError> {
        outcome.map_err(|error| error.at(self.line()))
    }

    pub(super) fn read<T: Deserialize<'a>>(self, expected: &'static str) -> Result<T, InputError> {
        self.locate(
            serde_json::from_str(self.raw).map_err(|_| InputError::unexpected(expected, self.raw)),
        )
    }

    pub(super) fn numbers(self) -> Result<Vec<usize>, InputError> {
        self.read("a list of whole numbers")
    }

    pub(super) fn items(self) -> Result<Vec<Self>, InputError> {
        let items: Vec<&RawValue> = self.read("a list")?;
        Ok(items.into_iter().map(|raw| Self { raw: raw.get(), ..self }).collect())
    }

    pub(super) fn object(self) -> Result<Object<'a>, InputError> {
        let mut fields = IndexMap::new();
        for (key, raw) in self.read::<Pairs>("an object")?.0 {
            let value = Self { raw: raw.get(), ..self };
            if fields.contains_key(&key) {
                return value.locate(Err(InputError::Repeated(format!("the key {key:?}"))));
            }
            fields.insert(key, value);
        }
        Ok(Object { node: self, fields })
    }
}

pub(super) struct Object<'a> {
    node: Node<'a>,
    pub(super) fields: IndexMap<String, Node<'a>>,
}

impl<'a> Object<'a> {
    /// Removes the value that has one of these names.
    pub(super) fn take(&mut self, names: &[&str]) -> Option<Node<'a>> {
        let value = names.iter().find_map(|&name| self.fields.shift_remove(name));
        value.filter(|value| value.raw != "null")
    }

    pub(super) fn require(&mut self, names: &[&str]) -> Result<Node<'a>, InputError> {
        let value =
            self.take(names).ok_or_else(|| InputError::Missing(format!("the key {:?}", names[0])));
        self.node.locate(value)
    }

    /// A key that is left may be a misspelt one that matters.
    pub(super) fn finish(self, expected: &'static str) -> Result<(), InputError> {
        let left = self.fields.into_iter().find(|(key, _)| !key.starts_with('$'));
        left.map_or(Ok(()), |(key, value)| {
            value.locate(Err(InputError::unexpected(expected, &key)))
        })
    }
}

/// An object's pairs as they stand. A map would drop one of two that have the same key.
struct Pairs<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Pairs<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Pairs<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
