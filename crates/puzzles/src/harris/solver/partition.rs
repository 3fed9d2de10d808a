//! Dealing the cubes into groups whose distances add. A roll moves one cube, so any deal will do.

use quarterturn_core::{Abstraction, Partition};

use super::demand::{Demand, Sightings};
use super::pattern::{Arrangement, Pattern};
use super::route::{Route, Waypoint};
use crate::grid::{Cell, Direction, Isometry, Size};
use crate::harris::Rolling;
use crate::harris::geometry::{MAX_CELLS, isometries};
use crate::harris::position::LOOKS;

/// The group of the cube at each place of a spiral, which begins round the rim.
pub(super) type Deal = fn(usize) -> usize;

/// The cells from the first corner clockwise and inwards.
fn spiral(size: Size) -> Vec<Cell> {
    let mut cells = vec![Cell::new(0)];
    let ways = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for way in ways.into_iter().cycle().take(size.cell_count()) {
        while let Some(next) =
            size.neighbour(cells[cells.len() - 1], way).filter(|c| !cells.contains(c))
        {
            cells.push(next);
        }
    }
    cells
}

/// Some cubes, seen through an isometry of the tray.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) pattern: Pattern,
    isometry: Isometry,
    directions: [Direction; 4],
    /// The group's cubes in the pattern's order, and each cube's place in that list.
    cubes: Vec<usize>,
    places: [u8; MAX_CELLS],
    /// What a cube adds to the index, by its cell and look.
    digits: [[u32; LOOKS]; MAX_CELLS],
}

/// The demand on every cube through every isometry.
pub(super) struct Views {
    size: Size,
    gap: Cell,
    views: Vec<(Isometry, Vec<(Demand, Sightings)>)>,
    /// The cubes along the spiral.
    order: Vec<usize>,
    /// Whether the goal has just one cell for each cube.
    pub(super) has_homes: bool,
}

impl Views {
    pub(super) fn new(rolling: &Rolling) -> Self {
        let size = rolling.size();
        let starts: Vec<_> = rolling.start().cubes(size).map(|(cell, _)| cell).collect();
        let demands = |isometry| {
            (0..starts.len())
                .map(|cube| Demand::new(rolling, cube, starts[cube], isometry))
                .collect()
        };
        let views: Vec<(_, Vec<_>)> =
            isometries(size).map(|isometry| (isometry, demands(isometry))).collect();
        // Cubes with fixed homes are dealt by home, so that every start has the same tables.
        let home = |(demand, _): &(Demand, _)| {
            let cells = demand.fits.iter().fold(0, |all, fits| all | fits);
            cells.is_power_of_two().then(|| Cell(cells.trailing_zeros()))
        };
        let homes: Option<Vec<_>> = views[0].1.iter().map(home).collect();
        let (has_homes, cells) = (homes.is_some(), homes.unwrap_or(starts));
        // The innermost cube stands in for the gap.
        let cube_in = |wanted: Cell| cells.iter().position(|&cell| cell == wanted);
        let mut order: Vec<_> = spiral(size).into_iter().map(cube_in).collect();
        let last = order.pop().flatten();
        let order = order.into_iter().filter_map(|cube| cube.or(last)).collect();
        Self { size, gap: rolling.goal().gap(), views, order, has_homes }
    }

    /// Of the ways to see `cubes`, takes that with the least pattern. Groups that mirror each other
    /// then have one pattern, and so one table.
    fn group(&self, cubes: &[usize]) -> Group {
        let sorted = |(isometry, demands): &'_ (Isometry, Vec<(Demand, Sightings)>)| {
            let mut sorted: Vec<_> =
                cubes.iter().map(|&cube| (demands[cube].0.clone(), cube)).collect();
            sorted.sort();
            let (demands, cubes): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
            (isometry.cell(self.size, self.gap), demands, cubes)
        };
        let ((gap, demands, cubes), view) =
            (self.views.iter().map(sorted).zip(0..)).fold((sorted(&self.views[0]), 0), Ord::min);
        let (isometry, sightings) = (self.views[view].0, &self.views[view].1);
        let pattern = Pattern::new(self.size, demands, gap);
        let (mut places, mut digits) = ([0; MAX_CELLS], [[0; LOOKS]; MAX_CELLS]);
        for (place, &cube) in cubes.iter().enumerate() {
            places[cube] = place as u8;
            for &(cell, look, class) in &sightings[cube].1 {
                digits[cell.index()][look.index()] =
                    u32::from(class) * pattern.stride(place) as u32;
            }
        }
        let directions = Direction::ALL.map(|direction| isometry.direction(direction));
        Group { pattern, isometry, directions, cubes, places, digits }
    }

    pub(super) fn deal(&self, deal: Deal) -> Groups {
        let mut owners = [0; MAX_CELLS];
        (0..).zip(&self.order).for_each(|(place, &cube)| owners[cube] = deal(place) as u8);
        let members =
            |group| (0..self.order.len()).filter(|&cube| owners[cube] == group).collect::<Vec<_>>();
        let groups = (0..).map(members).take_while(|cubes| !cubes.is_empty());
        Groups { groups: groups.map(|cubes| self.group(&cubes)).collect(), owners }
    }
}

impl Abstraction<Route> for Group {
    type Image = Pattern;

    #[inline(always)]
    fn image(&self) -> &Pattern {
        &self.pattern
    }

    fn project(&self, Waypoint { position, .. }: &Waypoint) -> Arrangement {
        let size = self.pattern.size();
        let (seen, mut index) = (|cell| self.isometry.cell(size, cell), 0);
        let mut cells = vec![Cell::default(); self.cubes.len()];
        for (cell, look) in
            position.cubes(size).filter(|(_, look)| self.cubes.contains(&look.cube()))
        {
            cells[usize::from(self.places[look.cube()])] = seen(cell);
            index += self.digits[cell.index()][look.index()];
        }
        Arrangement { block: self.pattern.block(&cells, seen(position.gap())), index }
    }

    #[inline(always)]
    fn follow(
        &self,
        before: &Arrangement,
        parent: &Waypoint,
        direction: Direction,
        child: &Waypoint,
    ) -> Arrangement {
        let (from, to) = (child.position.gap(), parent.position.gap());
        let (old, new) = (parent.position.look(from), child.position.look(to));
        let roll = (self.places[old.cube()].into(), self.directions[direction as usize]);
        let index = before.index - self.digits[from.index()][old.index()]
            + self.digits[to.index()][new.index()];
        Arrangement { block: self.pattern.block_after(before.block, roll), index }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Groups {
    groups: Vec<Group>,
    /// The group of each cube.
    owners: [u8; MAX_CELLS],
}

impl Partition<Route> for Groups {
    type Part = Group;

    #[inline(always)]
    fn parts(&self) -> &[Group] {
        &self.groups
    }

    #[inline(always)]
    fn part_moved(&self, parent: &Waypoint, _: Direction, child: &Waypoint) -> usize {
        self.owners[parent.position.look(child.position.gap()).cube()].into()
    }
}

#[cfg(test)]
mod tests {
    use quarterturn_core::laws::{Laws, Violation};

    use super::*;
    use crate::harris::{Goal, Operator, Problem, Tray};

    #[test]
    fn groups_and_patterns_obey_the_laws() -> Result<(), Violation> {
        let off_centre = Tray::solved().after(&Direction::parse_all("URDD").unwrap()).unwrap();
        for (start, goal) in [
            (Tray::solved(), Goal::default()),
            (off_centre, Goal::from(off_centre)),
            (Problem::Hidden.start(), Problem::Hidden.goal()),
        ] {
            let route = Route::new::<Direction>(&start, &goal);
            let groups = Views::new(&route.rolling).deal(|place| [0, 1, 0, 0, 1, 2, 0, 1][place]);
            Laws::new(&route, route.start()).puzzle()?.partition(&groups)?;
            for Group { pattern, .. } in &groups.groups {
                let goal = quarterturn_core::ListedGoals::goals(pattern).next().unwrap();
                Laws::new(pattern, goal)
                    .walks(16, 32)
                    .reversible()?
                    .listed_goals()?
                    .ranked()?
                    .blocks()?;
            }
        }
        let route = Route::new::<Operator>(&Tray::solved(), &Goal::default());
        Laws::new(&route, route.start()).puzzle()?;
        Ok(())
    }
}
