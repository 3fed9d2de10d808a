//! The trays that many of the tray's symmetries fix. The farthest tend to be among them.

use std::cmp::Reverse;

use quarterturn_perm::{Group, Perm};
use quarterturn_search::cover::CosetGroup;

use super::group::{Element, TrayGroup};

const SMALL: &str = "a group on 128 points is within every limit";

/// The trays that four symmetries fix, or more. Those that all eight fix come first.
pub(super) fn symmetric_trays(group: &TrayGroup) -> Vec<Element> {
    // Trays and symmetries both permute the states of the first cube, and a symmetry fixes the trays
    // that commute with it.
    let on_states = |image: &dyn Fn(u8) -> u8| {
        let mut images: Vec<_> = (0..128).collect();
        group.states().for_each(|state| images[usize::from(state)] = image(state).into());
        Perm::from_images_zero_based(images).expect("states are permuted")
    };
    let generators = group
        .generators()
        .into_iter()
        .map(|(generator, _)| on_states(&|state| group.product([state; 8], generator)[0]));
    let trays = Group::new(generators).expect(SMALL);
    let order = u64::from(group.coset_count()) * u64::from(group.coset_len());
    assert_eq!(*trays.order(), order.into(), "rolls reach every element of every coset");

    let symmetries: Vec<_> = group
        .symmetries
        .iter()
        .map(|symmetry| on_states(&|state| symmetry.states[0][usize::from(state)]))
        .collect();
    let mut symmetric = Vec::new();
    for (number, first) in symmetries.iter().enumerate() {
        for second in &symmetries[..number] {
            // Any four symmetries or more include a subgroup of just four.
            let pair = [first.clone(), second.clone()];
            if *Group::new(pair.clone()).expect(SMALL).order() == 4u32.into() {
                let fixed = trays.centraliser_of_all(&pair).expect(SMALL);
                let element =
                    |perm: Perm| group.with_states(|cube| perm.image_zero_based(16 * cube) as u8);
                symmetric.extend(fixed.elements().map(element));
            }
        }
    }
    let fixing = |tray| (0..symmetries.len()).filter(|&s| group.image(s, tray) == tray).count();
    symmetric.sort_by_cached_key(|&tray| (Reverse(fixing(tray)), tray));
    symmetric.dedup();
    symmetric
}
