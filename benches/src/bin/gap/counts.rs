//! Counts on the cubes.

use quarterturn::perm::{BigUint, Group};
use quarterturn_benches::groups::{rubik, rubik_symmetries};

use crate::race::Race;

pub(crate) fn run(race: &mut Race) {
    let (cube, symmetries) =
        (Group::new(rubik()).unwrap(), Group::new(rubik_symmetries()).unwrap());
    let corners = cube.action_on_tuples_zero_based([vec![0]]).unwrap().image().clone();
    let before = format!(
        "g := Group({:?}); m := Group({:?}); c := Group({:?}); Size(g); Size(m); Size(c);",
        cube.generators(),
        symmetries.generators(),
        corners.generators()
    );
    race.run("The centre of Rubik's group", &before, "answer := Size(Centre(g));", || {
        cube.centre().unwrap().order().to_string()
    });

    let timed = "answer := Sum(ConjugacyClasses(m), k -> Size(k) * Size(Centralizer(g, Representative(k)))) / 48;";
    race.run("Its positions up to the 48 symmetries", &before, timed, || {
        let classes = symmetries.conjugacy_classes().unwrap();
        let fixed = classes
            .iter()
            .map(|class| class.size() * cube.centraliser(class.representative()).unwrap().order());
        (fixed.sum::<BigUint>() / symmetries.order()).to_string()
    });

    let timed = "answer := Sum(ConjugacyClasses(c), k -> Size(k) * 2^Length(Cycles(Representative(k), [1..24]))) / Size(c);";
    race.run("Two-colourings of the 2x2x2's stickers", &before, timed, || {
        corners.cycle_index().unwrap().colourings(2).to_string()
    });
}
