//! The ground of every body in a scene, kept within one budget.

use std::collections::BTreeMap;

use farpoint_math::portable::max;
use farpoint_tasks::Failure;
use farpoint_universe::heightfields::HeightfieldSource;
use farpoint_universe::{BodyId, Universe};

use super::sight::Sight;
use super::store::Store;
use super::tree::Tree;
use super::{Selection, Tile};
use crate::{BodyView, Scene};

/// A body of a smaller radius, in pixels, gets no terrain.
const LEAST_RADIUS: f64 = 4.0;
/// Each body with terrain may count on this many slots.
const SLOTS_PER_BODY: usize = 48;
/// No more requests than this many frames can take are out at once, so that none grows old.
const FRAMES_AHEAD: usize = 8;
/// Cells grow while the plan needs more than the second share of the slots, and shrink back under the
/// first. The rest hold what is folding away, and ground that the eye may return to.
const FULLNESS: [f64; 2] = [0.65, 0.92];
const COARSENING_STEP: f64 = 1.08;

/// How fine the ground is, and what it may cost. None of it can change the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The most pixels across that a heightfield's cell may look, from 0.5 to 1,024.
    pub cell_pixels: f64,
    /// The most tiles held at once, at least 48. If more are wanted, all the ground is coarser.
    pub slots: usize,
    /// The most tiles that one [`Streamer::update`] makes, at least 1.
    pub tiles_per_frame: usize,
}

impl Default for Detail {
    fn default() -> Self {
        Self { cell_pixels: 4.0, slots: 1536, tiles_per_frame: 12 }
    }
}

/// How far a [`Streamer`] has come.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The tiles in the picture.
    pub drawn: usize,
    /// The tiles held.
    pub cached: usize,
    /// The tiles that are known to be needed, and have not come.
    pub pending: usize,
    /// The deepest level in the picture.
    pub deepest: u8,
    /// How many times larger than asked for the cells are, for want of slots.
    pub coarsening: f64,
    /// Why a tile could not be made. Its parent is drawn in its place.
    pub failure: Option<Failure>,
}

struct World<T> {
    tree: Tree,
    store: Store<T>,
    /// The radius of a sphere that is all under ground, m.
    core: f64,
    is_shown: bool,
}

/// Chooses the tiles of every solid body in a scene, and gets them from a source without waiting.
pub struct Streamer<S: HeightfieldSource> {
    detail: Detail,
    source: Option<(Universe, S)>,
    worlds: BTreeMap<BodyId, World<S::Ticket>>,
    free: Vec<usize>,
    frame: u64,
    cuts: u64,
    coarsening: f64,
    is_settled: bool,
}

impl<S: HeightfieldSource> Streamer<S> {
    /// A streamer with no tiles. A setting out of its range is taken as the nearest within it.
    pub fn new(detail: Detail) -> Self {
        let pixels = Some(detail.cell_pixels).filter(|pixels| !pixels.is_nan());
        let detail = Detail {
            cell_pixels: pixels.unwrap_or(Detail::default().cell_pixels).clamp(0.5, 1024.0),
            slots: detail.slots.clamp(SLOTS_PER_BODY, 1 << 20),
            tiles_per_frame: detail.tiles_per_frame.clamp(1, 1 << 20),
        };
        let (worlds, free) = (BTreeMap::new(), Vec::new());
        Self {
            detail,
            source: None,
            worlds,
            free,
            frame: 0,
            cuts: 0,
            coarsening: 1.0,
            is_settled: false,
        }
    }

    /// Its settings, as it took them.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Does one frame's work.
    ///
    /// `open` makes a source when the scene's universe is a new one; all that was asked of the last is
    /// dropped. `keep` gets each new tile with its slot, where it replaces whatever was there.
    pub fn update(
        &mut self,
        scene: &Scene,
        open: impl FnOnce(&Universe) -> S,
        mut keep: impl FnMut(usize, Tile),
    ) {
        self.enter(&scene.universe, open);
        let is_cut = core::mem::replace(&mut self.cuts, scene.eye.cuts) != scene.eye.cuts;
        if is_cut {
            self.start_afresh();
        }
        self.collect(self.detail.tiles_per_frame, &mut keep);
        self.choose(scene, is_cut);
        self.ask(FRAMES_AHEAD * self.detail.tiles_per_frame);
    }

    /// Works until the ground is all there, calling `wait` whenever the source needs time. What is then
    /// selected does not depend on earlier frames, unless the slots run short.
    pub fn settle(
        &mut self,
        scene: &Scene,
        open: impl FnOnce(&Universe) -> S,
        mut keep: impl FnMut(usize, Tile),
        mut wait: impl FnMut(),
    ) {
        self.enter(&scene.universe, open);
        self.cuts = scene.eye.cuts;
        self.start_afresh();
        while !self.is_settled {
            self.choose(scene, true);
            self.ask(usize::MAX);
            while self.asked() > 0 {
                if self.collect(usize::MAX, &mut keep) == 0 {
                    wait();
                }
            }
        }
    }

    /// Whether the latest scene's ground is all there, and has stopped morphing.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// What to draw of a body in the latest scene, unless it is too small, has no ground, or has none
    /// ready.
    pub fn selection(&self, body: BodyId) -> Option<&Selection> {
        let world = self.worlds.get(&body).filter(|world| world.is_shown)?;
        Some(&world.tree.selection).filter(|selection| !selection.leaves.is_empty())
    }

    /// The source that it is asking, once it has had a scene.
    pub fn source(&self) -> Option<&S> {
        self.source.as_ref().map(|(_, source)| source)
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let selections = self.worlds.keys().filter_map(|&body| self.selection(body));
        let drawn = selections.flat_map(|all| &all.leaves).filter(|leaf| leaf.in_view);
        let stores = || self.worlds.values().map(|world| &world.store);
        Progress {
            drawn: drawn.clone().count(),
            cached: stores().map(Store::held).sum(),
            pending: stores().map(|store| store.asked() + store.lacking.len()).sum(),
            deepest: drawn.map(|leaf| leaf.region.level()).max().unwrap_or(0),
            coarsening: self.coarsening,
            failure: stores().find_map(|store| store.failed.values().next().cloned()),
        }
    }

    fn enter(&mut self, universe: &Universe, open: impl FnOnce(&Universe) -> S) {
        if let Some((known, source)) = &mut self.source {
            if is_same(known, universe) {
                return *known = universe.clone();
            }
            self.worlds.values_mut().for_each(|world| world.store.cancel_all(source));
        }
        self.source = None;
        self.source = Some((universe.clone(), open(universe)));
        self.worlds.clear();
        self.free = (0..self.detail.slots).rev().collect();
    }

    fn start_afresh(&mut self) {
        self.worlds.values_mut().for_each(|world| world.tree.forget_splits());
        (self.coarsening, self.is_settled) = (1.0, false);
    }

    fn asked(&self) -> usize {
        self.worlds.values().map(|world| world.store.asked()).sum()
    }

    /// Gives the count of the answers that it took.
    fn collect(&mut self, most: usize, keep: &mut impl FnMut(usize, Tile)) -> usize {
        let Some((_, source)) = &mut self.source else { return 0 };
        source.poll();
        let mut budget = most;
        for World { tree, store, .. } in self.worlds.values_mut() {
            let is_reshaped = store.collect(source, &mut budget, &mut self.free, keep);
            tree.selection.revision += u64::from(is_reshaped);
        }
        most - budget
    }

    fn choose(&mut self, scene: &Scene, at_once: bool) {
        let Some((_, source)) = &mut self.source else { return };
        self.frame += 1;
        for world in self.worlds.values_mut() {
            world.store.start_frame(self.frame);
            world.is_shown = false;
        }
        let (mut wanted, mut is_at_rest) = (0, true);
        for body in largest(scene, self.detail.slots / SLOTS_PER_BODY) {
            let facts = scene.universe.body(body.id);
            let Some(terrain) = facts.terrain() else { continue };
            let world = self.worlds.entry(body.id).or_insert_with(|| {
                let mut store = Store::new(body.id, terrain.figure());
                store.start_frame(self.frame);
                World {
                    tree: Tree::new(terrain),
                    store,
                    core: terrain.inner_radius(),
                    is_shown: true,
                }
            });
            let World { tree, store, core, is_shown } = world;
            let sight = Sight::new(scene, body, *core, self.detail.cell_pixels, self.coarsening);
            store.follow(body.edits.as_ref(), source, &mut self.free);
            wanted += tree.plan(&sight, store);
            tree.step(&sight, store, at_once);
            tree.select(&sight, store, body.eye);
            *is_shown = true;
            is_at_rest &= tree.is_at_rest && store.lacking.is_empty();
        }
        self.worlds.retain(|_, World { tree, store, is_shown, .. }| {
            store.cancel_unneeded(source, &mut self.free);
            if !*is_shown {
                tree.forget_splits();
            }
            *is_shown || store.held() > 0
        });
        let is_done = is_at_rest && self.asked() == 0;
        self.is_settled = self.fit(wanted, is_done, at_once) && is_done;
    }

    /// Sizes the cells so that the plan fits the slots, and says whether it does.
    fn fit(&mut self, wanted: usize, is_done: bool, only_coarser: bool) -> bool {
        let (fullness, before) = (wanted as f64 / self.detail.slots as f64, self.coarsening);
        if fullness > FULLNESS[1] {
            self.coarsening *= COARSENING_STEP;
        } else if fullness < FULLNESS[0] && is_done && !only_coarser {
            self.coarsening = max(self.coarsening / COARSENING_STEP, 1.0);
        }
        self.coarsening == before
    }

    /// Asks for what is lacking, coarsest first, until `most` requests are out.
    fn ask(&mut self, most: usize) {
        let mut lacking = Vec::new();
        for (&body, world) in &self.worlds {
            lacking.extend(world.store.lacking.iter().map(|&at| (at.level(), body, at)));
        }
        lacking.sort_unstable();
        lacking.truncate(most.saturating_sub(self.asked()));
        self.make_room(lacking.len());
        let Some((_, source)) = &mut self.source else { return };
        for (_, body, region) in lacking {
            let (Some(world), Some(slot)) = (self.worlds.get_mut(&body), self.free.pop()) else {
                break;
            };
            world.store.lacking.retain(|&other| other != region);
            world.store.request(source, region, Some(slot));
        }
    }

    /// Evicts the tiles that were needed longest ago, until this many slots are free.
    fn make_room(&mut self, slots: usize) {
        let short = slots.saturating_sub(self.free.len());
        if short == 0 {
            return;
        }
        let mut spare = Vec::new();
        for (&body, world) in &self.worlds {
            spare.extend(world.store.spare().map(|(needed, region)| (needed, body, region)));
        }
        spare.sort_unstable();
        for (_, body, region) in spare.into_iter().take(short) {
            self.free.extend(self.worlds.get_mut(&body).and_then(|it| it.store.evict(region)));
        }
    }
}

/// The solid bodies that are largest in the picture, and more than a dot.
fn largest(scene: &Scene, most: usize) -> Vec<&BodyView> {
    let pixels_per_radian = scene.lens.pixels_per_radian(scene.viewport);
    let pixels = |body: &BodyView| pixels_per_radian * body.radius / body.eye.length();
    let has_ground = |body: &&BodyView| {
        pixels(body) >= LEAST_RADIUS && scene.universe.get(body.id).is_some_and(|it| it.is_solid())
    };
    let mut bodies: Vec<_> = scene.bodies.iter().filter(has_ground).collect();
    bodies.sort_by(|a, b| pixels(b).total_cmp(&pixels(a)));
    bodies.truncate(most);
    bodies
}

fn is_same(a: &Universe, b: &Universe) -> bool {
    core::ptr::eq(a.galaxy(), b.galaxy()) || (a.seed() == b.seed() && a.identity() == b.identity())
}
