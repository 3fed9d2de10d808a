//! Serialised values: those of each release still read, and unsound ones do not.

use quarterturn::cube::{Face, QuarterTurn, Rotation};
use quarterturn::grid::{Cell, Direction, Size};
use quarterturn::perm::{CycleType, Group, Parity, Perm};
use quarterturn::search::{Count, Encoding, Factor};
use quarterturn::{harris, insanity, search, sliding};
use serde_json::{Value, json};

type Solution = search::Solution<Direction>;
type Layers = search::Layers<sliding::Board>;

/// Reads `value` as the type called `name`, and writes it again.
fn round_trip(name: &str, value: &Value) -> serde_json::Result<Value> {
    macro_rules! types {
        ($($name:ty)*) => {$(
            if name == stringify!($name) {
                return serde_json::to_value(serde_json::from_str::<$name>(&value.to_string())?);
            }
        )*};
    }
    types! {
        Perm Parity CycleType Group Factor Encoding Solution Count Layers Cell Size Face QuarterTurn Rotation
        harris::Class harris::Goal harris::Macro harris::Operator harris::Problem harris::Tray harris::Word
        insanity::Cube insanity::Equivalence insanity::Insanity insanity::Pairs insanity::Tally insanity::Turn
        sliding::Board sliding::Goal sliding::Graph sliding::LabelledBoard sliding::Labels sliding::Moves
        sliding::Run sliding::Tables sliding::Tile sliding::TileMetric sliding::Wilson
    }
    panic!("no type is called {name}")
}

#[test]
fn values_of_version_1_read_and_write_as_they_did() {
    let lines = include_str!("fixtures/values-1.jsonl").lines();
    let values = lines.map(|line| serde_json::from_str::<(String, Value)>(line).unwrap());
    let outcomes = values.map(|(name, value)| (round_trip(&name, &value), value));
    let changed: Vec<_> = outcomes.filter(|(now, then)| now.as_ref().ok() != Some(then)).collect();
    assert!(changed.is_empty(), "{changed:?}");
}

#[test]
fn unsound_values_are_refused() {
    let layers = |counts| json!({"counts": counts, "farthest": [], "stopped": null, "effort": search::Effort::default()});
    assert!(round_trip("Layers", &layers([1, 1])).is_ok());
    for (name, value) in [
        ("Perm", json!("[1,1]")),
        ("CycleType", json!([[2, u64::MAX]])),
        ("Group", json!({"degree": 2, "generators": ["(1,3)"]})),
        ("Factor", json!(0.5)),
        ("Layers", layers([u64::MAX, 1])),
        ("Size", json!("0x3")),
        ("harris::Class", json!(512)),
        ("harris::Tray", json!("1ul 1ul 3ul _")),
        ("insanity::Insanity", json!("00123")),
        ("sliding::Board", json!("1 1 2 0")),
        ("sliding::Graph", json!({"cells": 2, "edges": [[0, 2]]})),
    ] {
        assert!(round_trip(name, &value).is_err(), "{name}");
    }
}
