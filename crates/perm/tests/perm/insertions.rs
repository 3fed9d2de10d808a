//! Solutions by insertions. Each is replayed with `Perm`, and the group's own chain says what is solvable.

use quarterturn_core::control::{CancelHandle, Limits, StopReason};
use quarterturn_perm::{Group, GroupError, Insertions, Letter, Perm};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::group::RUBIK;

fn cycle(points: impl IntoIterator<Item = usize>) -> Perm {
    Perm::from_cycles_zero_based([Vec::from_iter(points)]).unwrap()
}

fn perm(degree: usize, image: impl Fn(usize) -> usize) -> Perm {
    Perm::from_images_zero_based((0..degree).map(image)).unwrap()
}

fn torus(side: usize) -> Vec<Perm> {
    (0..side)
        .flat_map(|n| [cycle(n * side..(n + 1) * side), cycle((0..side).map(|row| row * side + n))])
        .collect()
}

fn moved(colours: &[usize], by: &Perm) -> Vec<usize> {
    let mut colours = colours.to_vec();
    by.permute(&mut colours).unwrap();
    colours
}

fn replayed(generators: &[Perm], start: &[usize], turns: &[(usize, i64)]) -> Vec<usize> {
    turns.iter().fold(start.to_vec(), |colours, &(generator, power)| {
        moved(&colours, &generators[generator].pow(power))
    })
}

fn product(group: &Group, word: &[Letter]) -> Perm {
    let factor = |letter: &Letter| {
        group.generators()[letter.index()].pow(if letter.is_inverse() { -1 } else { 1 })
    };
    word.iter().map(factor).fold(Perm::identity(), |product, factor| product * factor)
}

/// Solves positions that the generators make, and shuffles of the colours just if the group can. Gives the mean cost.
fn check(generators: &[Perm], goal: &[usize], rng: &mut StdRng) -> u32 {
    let group = Group::builder(generators.to_vec()).degree(goal.len()).build().unwrap();
    let (solver, limits) =
        (Insertions::builder(generators.to_vec(), goal).build().unwrap(), Limits::new().threads(1));
    let mut total = 0;
    for _ in 0..4 {
        let mut start = moved(goal, &group.random(rng));
        let solution = solver.solve(&start, 2, &limits).unwrap();
        assert_eq!(
            replayed(generators, &start, solution.moves()),
            goal,
            "{generators:?} from {start:?}"
        );
        assert_eq!(solution.cost() as usize, solution.moves().len());
        total += solution.cost();

        start.swap(rng.random_range(0..goal.len()), rng.random_range(0..goal.len()));
        match solver.solve(&start, 2, &limits) {
            Ok(solution) => assert_eq!(replayed(generators, &start, solution.moves()), goal),
            Err(error) => {
                assert_eq!(error, GroupError::Unreachable, "{generators:?} from {start:?}");
                assert_eq!(group.colouring_transporter(goal, &start), Ok(None));
            }
        }
    }
    total / 4
}

/// Some orbits of pieces, which short cycles move and twist. An orbit may be a copy of the one before.
fn random_puzzle(rng: &mut StdRng) -> (Vec<Perm>, Vec<usize>) {
    let (mut images, mut goal) = (vec![Vec::new(); rng.random_range(3..=4)], Vec::new());
    for _ in 0..rng.random_range(1..=3) {
        let (pieces, twists, first) =
            (rng.random_range(1..=7), rng.random_range(1..=4), goal.len());
        let has_klein_twists = twists == 4 && rng.random();
        for images in &mut images {
            let (mut order, count) =
                (Vec::from_iter(0..pieces), rng.random_range(0..=pieces.min(4)));
            order.shuffle(rng);
            images.extend(first..first + pieces * twists);
            for place in 0..count {
                let (from, to, by) =
                    (order[place], order[(place + 1) % count], rng.random_range(0..twists));
                for twist in 0..twists {
                    let turned = if has_klein_twists { twist ^ by } else { (twist + by) % twists };
                    images[first + from * twists + twist] = first + to * twists + turned;
                }
            }
        }
        // Some pieces look alike, and some look the same when twisted.
        let kinds = rng.random_range(1..=2 * pieces);
        for piece in 0..pieces {
            let period = if piece % kinds % 3 == 2 { 1 + rng.random_range(0..2) } else { twists };
            goal.extend((0..twists).map(|twist| 100 * first + piece % kinds * 4 + twist % period));
        }
        if rng.random_ratio(1, 4) {
            let len = pieces * twists;
            images.iter_mut().for_each(|images| {
                images.extend(Vec::from_iter(images[first..].iter().map(|image| image + len)))
            });
            goal.extend((0..len).map(|point| point % 3));
        }
    }
    (images.into_iter().map(|images| Perm::from_images_zero_based(images).unwrap()).collect(), goal)
}

#[test]
fn twists_twins_and_linked_orbits_are_solved_or_refused() {
    for seed in 0..40 {
        let mut rng = StdRng::seed_from_u64(seed);
        let (generators, goal) = random_puzzle(&mut rng);
        check(&generators, &goal, &mut rng);
    }
}

#[test]
fn cells_that_change_places_are_solved() {
    let mut rng = StdRng::seed_from_u64(1);
    // Six rings of five, of which the first can be turned and changed.
    let rings = [
        cycle(0..5),
        cycle(0..3),
        perm(30, |point| (point + 5) % 30),
        perm(10, |point| (point + 5) % 10),
    ];
    check(&rings, &Vec::from_iter(0..30), &mut rng);
    check(&rings, &Vec::from_iter((0..30).map(|point| point / 2)), &mut rng);
    // TopSpin with a window of five keeps the odd beads apart from the even ones.
    check(&[cycle(0..16), perm(5, |point| 4 - point)], &Vec::from_iter(0..16), &mut rng);
}

#[test]
fn a_group_with_no_three_cycles_is_still_solved() {
    let m11 =
        ["(1,2,3,4,5,6,7,8,9,10,11)", "(3,7,11,8)(4,10,5,6)"].map(|text| text.parse().unwrap());
    assert!(check(&m11, &Vec::from_iter(0..11), &mut StdRng::seed_from_u64(1)) < 20);
    // The order of this one generator is 9,699,690.
    let ends = [0, 2, 5, 10, 17, 28, 41, 58, 77];
    let slow = ends
        .windows(2)
        .map(|ends| cycle(ends[0]..ends[1]))
        .fold(Perm::identity(), |all, one| all * one);
    let (goal, generators) = (Vec::from_iter(0..77), [slow]);
    let (solver, start) = (
        Insertions::builder(generators.clone(), &goal).build().unwrap(),
        moved(&goal, &generators[0]),
    );
    assert_eq!(
        replayed(&generators, &start, solver.solve(&start, 1, &Limits::new()).unwrap().moves()),
        goal
    );
    check(&[], &[1, 2], &mut StdRng::seed_from_u64(1));
}

#[test]
fn a_torus_gets_the_same_short_solution_on_any_threads() {
    let (lines, goal) = (torus(6), Vec::from_iter(0..36));
    let mut start = goal.clone();
    start.shuffle(&mut StdRng::seed_from_u64(1));
    let solver = Insertions::builder(lines.clone(), &goal).build().unwrap();
    let solve =
        |effort, threads| solver.solve(&start, effort, &Limits::new().threads(threads)).unwrap();
    let (quick, careful) = (solve(1, 1), solve(40, 1));
    assert_eq!(careful.moves(), solve(40, 3).moves());
    assert_eq!(replayed(&lines, &start, careful.moves()), goal);
    // The counting bound is 24, and 18 commutators that did not cancel would take 72.
    assert!(
        careful.cost() < quick.cost() && careful.cost() <= 48,
        "{} {}",
        quick.cost(),
        careful.cost()
    );

    // A draft that is nearly right is worth having.
    let scramble = [(0, 2), (3, 1), (4, -1), (7, 3), (10, 1), (1, 2), (2, 1), (9, -2)];
    let start = replayed(&lines, &moved(&goal, &cycle([0, 1, 6])), &scramble);
    let draft = Vec::from_iter(scramble.iter().rev().map(|&(line, power)| (line, -power)));
    let completed = solver.complete(&start, &draft, 1, &Limits::new()).unwrap();
    assert!(replayed(&lines, &start, completed.moves()) == goal && completed.cost() <= 12);
    assert!(matches!(
        solver.complete(&start, &[(12, 1)], 1, &Limits::new()),
        Err(GroupError::UnknownMove { .. })
    ));
}

#[test]
fn costs_choose_between_generators_that_do_the_same() {
    // Both shifts are generators, and neither has a cheap inverse.
    let generators = [cycle(0..12), cycle((0..12).rev()), cycle(0..2)];
    let cost =
        |generator: usize, power: i64| if generator == 2 { 5 } else { power.rem_euclid(12) as u32 };
    let (goal, start) =
        (Vec::from_iter(0..12), Vec::from_iter((0..12).map(|point| point * 5 % 12)));
    let solver = Insertions::builder(generators.clone(), &goal).costs(cost).build().unwrap();
    let solution = solver.solve(&start, 8, &Limits::new()).unwrap();
    assert_eq!(replayed(&generators, &start, solution.moves()), goal);
    let costs =
        Vec::from_iter(solution.moves().iter().map(|&(generator, power)| cost(generator, power)));
    assert!(costs.iter().sum::<u32>() == solution.cost() && costs.iter().all(|&cost| cost <= 6));
}

#[test]
fn limits_and_wrong_input_are_errors() {
    let (lines, goal) = (torus(5), Vec::from_iter(0..25));
    let reason = |error| {
        if let GroupError::Stopped(stopped) = error { Some(stopped.reason()) } else { None }
    };
    let build = |limits| Insertions::builder(lines.clone(), &goal).limits(limits).build();
    assert!(matches!(
        reason(build(Limits::new().memory(1000)).unwrap_err()),
        Some(StopReason::Memory { .. })
    ));
    assert!(matches!(
        Insertions::builder(lines.clone(), &goal[1..]).build(),
        Err(GroupError::OutsideDegree { .. })
    ));

    // Small tables only make it slower.
    let (solver, start) =
        (build(Limits::new().memory(1 << 20)).unwrap(), moved(&goal, &cycle(0..25)));
    assert_eq!(
        replayed(&lines, &start, solver.solve(&start, 1, &Limits::new()).unwrap().moves()),
        goal
    );
    let handle = CancelHandle::new();
    handle.cancel();
    assert_eq!(
        reason(solver.solve(&start, 1, &Limits::new().cancel_on(&handle)).unwrap_err()),
        Some(StopReason::Cancelled)
    );
    assert_eq!(solver.solve(&[7; 25], 1, &Limits::new()).unwrap_err(), GroupError::Unreachable);
    assert!(matches!(
        solver.solve(&goal[1..], 1, &Limits::new()),
        Err(GroupError::OutsideDegree { .. })
    ));
}

#[test]
fn large_groups_get_words() {
    let group = Group::symmetric(120).unwrap();
    let element = group.random(&mut StdRng::seed_from_u64(1));
    let word = group.words().unwrap().without_chain().word(&element).unwrap();
    assert_eq!(product(&group, &word), element);
    // The diameter is 7,140.
    assert!(word.len() < 14_000, "{}", word.len());
}

#[test]
fn three_cycles_are_written_as_commutators() {
    let cube = Group::new(RUBIK.map(|text| text.parse().unwrap())).unwrap();
    let (words, mut rng) = (cube.words().unwrap(), StdRng::seed_from_u64(1));
    let [up, left, front, right, ..] = cube.generators() else { panic!("a cube has six faces") };
    // Niklas, which cycles three corners in eight turns.
    let eight = right.inverse().commutator(&left.inverse().conjugate(&up.inverse()));
    assert!(matches!(words.commutator(front), Err(GroupError::NotAThreeCycle(_))));
    assert!(matches!(words.commutator(&Perm::identity()), Err(GroupError::NotAThreeCycle(_))));
    assert!(matches!(words.commutator(&cycle(0..3)), Err(GroupError::NotAMember(_))));
    assert_eq!(words.commutator(&eight).unwrap().word().len(), 8);
    for _ in 0..20 {
        let wanted = eight.conjugate(&cube.random(&mut rng));
        let found = words.commutator(&wanted).unwrap();
        let ([a, b], setup) =
            (found.halves().map(|half| product(&cube, half)), product(&cube, found.setup()));
        assert_eq!(a.inverse().commutator(&b.inverse()).conjugate(&setup.inverse()), wanted);
        assert!(product(&cube, &found.word()) == wanted && found.word().len() <= 20, "{found}");
    }
    // The commutators of A4 are its double swaps.
    let words = Group::alternating(4).unwrap().words().unwrap();
    assert!(matches!(words.commutator(&cycle(0..3)), Err(GroupError::NoCommutator(_))));
}
