//! The trays that many of the tray's symmetries fix. The farthest tend to be among them.

use std::cmp::Reverse;

use quarterturn_perm::{Group, Perm};
use quarterturn_search::cover::CosetGroup;

use super::group::{Element, Symmetry, TrayGroup};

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

    let on_cubes = |symmetry: &Symmetry| {
        Perm::from_images_zero_based(symmetry.cubes.to_vec()).expect("cubes are permuted")
    };
    let mut symmetric = Vec::new();
    for (number, first) in group.symmetries.iter().enumerate() {
        for second in &group.symmetries[..number] {
            // Any four symmetries or more include a subgroup of just four. It is measured on the
            // cubes, since on the states a mirror also turns the first cube.
            if *Group::new([first, second].map(on_cubes)).expect(SMALL).order() == 4u32.into() {
                let pair = [first, second]
                    .map(|symmetry| on_states(&|state| symmetry.states[0][usize::from(state)]));
                let fixed = trays.centraliser_of_all(&pair).expect(SMALL);
                let element =
                    |perm: Perm| group.with_states(|cube| perm.image_zero_based(16 * cube) as u8);
                symmetric.extend(fixed.elements().map(element));
            }
        }
    }
    symmetric.sort_by_cached_key(|&tray| (Reverse(fixing(group, tray)), tray));
    symmetric.dedup();
    symmetric
}

/// The number of symmetries that fix `tray`.
fn fixing(group: &TrayGroup, tray: Element) -> usize {
    (0..group.symmetry_count()).filter(|&symmetry| group.image(symmetry, tray) == tray).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::harris::Tray;

    /// One cube of each orbit decides the others. If no symmetry fixes it, it has 12 poses. On an
    /// axis it has 4, and on a diagonal 2. Half of the orders are even, and all that have 8 symmetries.
    #[test]
    fn there_are_as_many_as_the_orbits_allow() {
        let (free, on_axis, on_diagonal) = (12 * 4, 4 * 2, 2 * 2);
        let quarter_turns = free * free * 2 / 2;
        let mirrors = free * (on_axis * on_axis + on_diagonal * on_diagonal) / 2;
        let all_eight = on_axis * on_diagonal;

        let group = TrayGroup::new::<Direction>(Tray::solved());
        let found: Vec<_> =
            symmetric_trays(&group).into_iter().map(|tray| fixing(&group, tray)).collect();
        let just_four = quarter_turns + mirrors - 3 * all_eight;
        assert_eq!(found, [vec![8; all_eight], vec![4; just_four]].concat());
    }
}
