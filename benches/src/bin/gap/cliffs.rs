//! Searches in which orbits tell nothing until late, and classes that are very many or much alike.

use quarterturn::perm::{Group, Perm};
use quarterturn_benches::groups::{affine_line, affine_space, mathieu_24, rubik};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::race::Race;

/// GAP takes minutes on some of these, so they are timed alone unless it `is_asked`.
pub(crate) fn run(race: &mut Race, is_asked: bool) {
    let mut ask = |name: &str, before: String, gap: &str, ours: &dyn Fn() -> String| match is_asked
    {
        true => race.run(name, &before, &format!("answer := {gap};"), ours),
        false => race.run_alone(name, ours),
    };
    let wreath = Group::cyclic(2).unwrap().wreath_product(&Group::symmetric(20).unwrap()).unwrap();
    let (mut rng, affine) = (StdRng::seed_from_u64(1), Group::new(affine_space(7)).unwrap());
    for (name, group) in
        [("C2 wr S20", &wreath), ("M24", &Group::new(mathieu_24()).unwrap()), ("AGL(7,2)", &affine)]
    {
        for _ in 0..3 {
            let by = Perm::random(group.degree(), &mut rng).unwrap();
            let other = Group::new(group.generators().iter().map(|it| it.conjugate(&by))).unwrap();
            let before = format!(
                "g := Group({:?}); h := Group({:?}); Size(g); Size(h);",
                group.generators(),
                other.generators()
            );
            ask(
                &format!("{name} and a random conjugate"),
                before,
                "Size(Intersection(g, h))",
                &|| group.intersection(&other).unwrap().order().to_string(),
            );
        }
    }
    for size in [8, 12, 20, 40, 64] {
        let mut set = Vec::from_iter(1..=128);
        set.shuffle(&mut rng);
        set.truncate(size);
        let before = format!("g := Group({:?}); Size(g); s := Set({set:?});", affine.generators());
        ask(
            &format!("AGL(7,2): a set of {size}"),
            before,
            "Size(Stabilizer(g, s, OnSets))",
            &|| affine.set_stabiliser_one_based(&set).unwrap().order().to_string(),
        );
    }
    let classes = |group: &Group| group.conjugacy_classes().unwrap().len().to_string();
    let line = Group::new(affine_line(53)).unwrap();
    let before = format!("g := Group({:?}); Size(g);", line.generators());
    race.run("AGL(1,53): classes", &before, "answer := Length(ConjugacyClasses(g));", || {
        classes(&line)
    });
    let cube = Group::new(rubik()).unwrap();
    race.run_alone("Rubik: classes", &|| classes(&cube));
}
