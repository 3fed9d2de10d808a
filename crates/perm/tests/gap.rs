//! Sixty-one groups whose properties were computed with GAP 4.12.

use quarterturn_perm::{BigUint, Group, GroupError, Perm};
use serde_json::{Map, Value, json};

fn groups() -> impl Iterator<Item = (Group, Value)> {
    include_str!("fixtures/gap-groups.jsonl").lines().map(|line| {
        let known: Value = serde_json::from_str(line).unwrap();
        let generators = known["generators"].as_array().unwrap().iter().map(perm);
        (Group::with_degree(known["degree"].as_u64().unwrap() as usize, generators).unwrap(), known)
    })
}

fn perm(text: &Value) -> Perm {
    text.as_str().unwrap().parse().unwrap()
}

/// Compares the counts, and says whether the group was within its limit.
fn counts_agree(group: &Group, known: &Value) -> bool {
    let index = match group.cycle_index() {
        Err(GroupError::OverLimit { .. }) => return false,
        index => index.unwrap(),
    };
    let orders = index
        .element_orders()
        .into_iter()
        .map(|(order, count)| (order.to_string(), json!(count.to_string())));
    let found = json!([
        Map::from_iter(orders),
        index.colourings(2).to_string(),
        index.colourings(3).to_string()
    ]);
    assert_eq!(
        found,
        json!([known["element_orders"], known["colourings_2"], known["colourings_3"]]),
        "{}",
        known["name"]
    );
    true
}

#[test]
fn structure_agrees_with_gap() {
    assert_eq!(groups().count(), 61);
    for (group, known) in groups() {
        let mut lengths: Vec<_> = group.orbits_zero_based().iter().map(Vec::len).collect();
        lengths.sort_unstable();
        for (key, found) in [
            ("order", json!(group.order().to_string())),
            ("orbit_lengths", json!(lengths)),
            ("is_transitive", json!(group.is_transitive())),
            ("is_primitive", json!(group.is_primitive())),
            ("is_abelian", json!(group.is_abelian())),
            ("is_solvable", json!(group.is_solvable().unwrap())),
            ("derived_order", json!(group.derived_subgroup().unwrap().order().to_string())),
        ] {
            assert_eq!(found, known[key], "{key} of {}", known["name"]);
        }
        for probe in known["probes"].as_array().unwrap() {
            assert_eq!(json!(group.contains(&perm(&probe[0]))), probe[1], "{}", known["name"]);
        }
    }
}

#[test]
fn counts_agree_with_gap() {
    for (group, known) in groups().filter(|(_, known)| known.get("element_orders").is_some()) {
        assert!(counts_agree(&group, &known) || *group.order() > BigUint::from(group.limit()));
    }
}

#[test]
#[ignore = "lists hundreds of millions of elements"]
fn counts_of_large_groups_agree_with_gap() {
    for (group, known) in groups().filter(|(_, known)| known.get("element_orders").is_some()) {
        assert!(counts_agree(&group.with_limit(250_000_000), &known));
    }
}
