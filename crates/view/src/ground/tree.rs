//! One body's quadtree: what is split, and how far.
//!
//! A split is a [`Branch`], whose children unfold out of their parent's shape over a few frames. A
//! branch may start only when its supports, the branches that make its eight neighbours, have fully
//! unfolded, and they may not fold until it has gone. So neighbours differ by one level at most. A
//! corner takes the least unfolding of the branches that meet there, so no frame has a crack or a jump,
//! however late the tiles come.

use farpoint_math::Vec3;
use farpoint_math::portable::max;
use farpoint_terrain::{Heightfield, Region, Terrain};

use super::selection::nearest_first;
use super::sight::Sight;
use super::store::{Held, Store};
use super::{ByRegion, Node, Selection};

/// A split is kept until its urgency falls to this, so that a hovering eye does not flick it.
const KEPT: f64 = 0.8;
/// The frames that a branch takes to unfold, unless it is overdue.
const FRAMES: f64 = 12.0;
/// The deepest tiles have this many cells across the terrain's smallest feature.
const CELLS_PER_FEATURE: f64 = 4.0;

struct Branch {
    /// The regions around it, by `[1 + dj][1 + di]`. There is none across a corner of the cube.
    around: [[Option<Region>; 3]; 3],
    supports: [Option<Region>; 4],
    /// From 0, not drawn, to 1.
    unfolded: f32,
    /// Its own, or that of a branch that it supports. At zero nothing wants it.
    urgency: f64,
    /// Whether a branch that it supports is drawn.
    is_leant_on: bool,
}

impl Branch {
    fn new(region: Region) -> Self {
        let around = [-1, 0, 1].map(|dj| [-1, 0, 1].map(|di| region.neighbour(di, dj)));
        let mut supports = [None; 4];
        for parent in around.as_flattened().iter().filter_map(|&near| near?.parent()) {
            let place = supports.iter_mut().find(|held| held.is_none_or(|held| held == parent));
            *place.expect("a region's neighbours have four parents at most") = Some(parent);
        }
        Self { around, supports, unfolded: 0.0, urgency: 0.0, is_leant_on: false }
    }
}

pub(super) struct Tree {
    branches: ByRegion<Branch>,
    pub selection: Selection,
    /// Whether the last step left nothing to unfold or fold.
    pub is_at_rest: bool,
}

impl Tree {
    pub fn new(terrain: &Terrain) -> Self {
        let cell = 2.0 * terrain.figure().reach() / f64::from(Heightfield::CELLS);
        let is_fine =
            |level: &u8| cell / f64::from(1 << level) <= terrain.finest() / CELLS_PER_FEATURE;
        let deepest = (0..Region::MAX_LEVEL).find(is_fine).unwrap_or(Region::MAX_LEVEL);
        let selection = Selection { deepest, ..Default::default() };
        Self { branches: ByRegion::default(), selection, is_at_rest: false }
    }

    pub fn forget_splits(&mut self) {
        self.branches.clear();
        self.selection.revision += 1;
    }

    /// Decides what should be split, tells the store what that needs, and gives the count of tiles.
    pub fn plan<T>(&mut self, sight: &Sight, store: &mut Store<T>) -> usize {
        for branch in self.branches.values_mut() {
            (branch.urgency, branch.is_leant_on) = (0.0, false);
        }
        for face in Region::FACES {
            store.need(face);
            self.consider(face, sight, store);
        }
        self.branches.retain(|_, branch| branch.urgency > 0.0 || branch.unfolded > 0.0);
        for region in self.branches.keys() {
            region.children().into_iter().flatten().for_each(|child| store.need(child));
        }
        Region::FACES.len() + 4 * self.branches.values().filter(|one| one.urgency > 0.0).count()
    }

    fn consider<T>(&mut self, region: Region, sight: &Sight, store: &Store<T>) {
        let Some(held) = store.get(region).filter(|_| region.level() < self.selection.deepest)
        else {
            return;
        };
        let urgency = sight.urgency(&held.bounds);
        if urgency > 1.0 || (urgency > KEPT && self.branches.contains_key(&region)) {
            self.want(region, urgency);
            for child in region.children().into_iter().flatten() {
                self.consider(child, sight, store);
            }
        }
    }

    fn want(&mut self, region: Region, urgency: f64) {
        let branch = self.branches.entry(region).or_insert_with(|| Branch::new(region));
        if urgency > branch.urgency {
            branch.urgency = urgency;
            branch.supports.into_iter().flatten().for_each(|support| self.want(support, urgency));
        }
    }

    /// Moves every branch one frame toward the plan, or all the way if `at_once`.
    pub fn step<T>(&mut self, sight: &Sight, store: &Store<T>, at_once: bool) {
        let pace = |overdue: f64| if at_once { 1.0 } else { (max(overdue, 1.0) / FRAMES) as f32 };
        let mut regions: Vec<_> = self.branches.keys().copied().collect();
        regions.sort_unstable_by_key(|region| region.level());
        let mut has_moved = false;
        for &region in &regions {
            let branch = &self.branches[&region];
            if branch.urgency > 0.0 && branch.unfolded < 1.0 && self.may_unfold(region, store) {
                let unfolded = (branch.unfolded + pace(branch.urgency)).min(1.0);
                self.branch(region).unfolded = unfolded;
                has_moved = true;
            }
        }
        for &region in regions.iter().rev() {
            let branch = self.branch(region);
            if branch.urgency == 0.0 && !branch.is_leant_on {
                let urgency = store.get(region).map_or(0.0, |held| sight.urgency(&held.bounds));
                branch.unfolded = (branch.unfolded - pace(KEPT / urgency)).max(0.0);
                has_moved = true;
            }
            if branch.unfolded > 0.0 {
                for support in branch.supports.into_iter().flatten() {
                    self.branch(support).is_leant_on = true;
                }
            }
        }
        self.selection.revision += u64::from(has_moved);
        self.is_at_rest = !has_moved;
    }

    fn branch(&mut self, region: Region) -> &mut Branch {
        self.branches.get_mut(&region).expect("a branch outlives those that it supports")
    }

    fn may_unfold<T>(&self, region: Region, store: &Store<T>) -> bool {
        let branch = &self.branches[&region];
        let mut needed = region.children().into_iter().flatten().chain(Region::FACES);
        branch.unfolded > 0.0
            || (!store.is_renewing()
                && branch.supports.iter().flatten().all(|&under| self.unfolded(under) == 1.0)
                && needed.all(|tile| store.get(tile).is_some()))
    }

    fn unfolded(&self, region: Region) -> f32 {
        self.branches.get(&region).map_or(0.0, |branch| branch.unfolded)
    }

    /// Lists what is to be drawn: nothing, until all six faces are there.
    pub fn select<T>(&mut self, sight: &Sight, store: &Store<T>, eye: Vec3) {
        self.selection.leaves.clear();
        self.selection.ancestors.clear();
        let root = |face| store.get(face).map(|held| node(face, held, held.slot, [1.0; 4], sight));
        if let Some(mut roots) = Region::FACES.into_iter().map(root).collect::<Option<Vec<_>>>() {
            nearest_first(&mut roots, eye);
            roots.into_iter().for_each(|root| self.gather(root, sight, store, eye));
        }
    }

    fn gather<T>(&mut self, parent: Node, sight: &Sight, store: &Store<T>, eye: Vec3) {
        let branch = self.branches.get(&parent.region).filter(|branch| branch.unfolded > 0.0);
        let Some((branch, regions)) = branch.zip(parent.region.children()) else {
            return self.selection.leaves.push(parent);
        };
        let around = branch.around.map(|row| row.map(|at| at.map_or(1.0, |at| self.unfolded(at))));
        let corner =
            |i: usize, j: usize| around[1][1].min(around[1][i]).min(around[j][1]).min(around[j][i]);
        let mut children = [0, 1, 2, 3].map(|child| {
            let detail = [0, 1, 2, 3].map(|at| corner(child % 2 + at % 2, child / 2 + at / 2));
            let held = store.get(regions[child]).expect("a drawn branch keeps its children");
            node(regions[child], held, parent.slot, detail, sight)
        });
        self.selection.ancestors.push(parent);
        nearest_first(&mut children, eye);
        children.into_iter().for_each(|child| self.gather(child, sight, store, eye));
    }
}

fn node(region: Region, held: &Held, parent_slot: usize, detail: [f32; 4], sight: &Sight) -> Node {
    let Held { slot, bounds, .. } = *held;
    Node { region, slot, parent_slot, detail, bounds, in_view: sight.shows(&bounds) }
}
