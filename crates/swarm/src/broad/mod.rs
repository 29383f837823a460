//! The broad phase.
//!
//! Things lie in numbered slots, and runs of slots are tiles of neighbours ([`layout`]). Each step,
//! every tile rounds its members' paths to 16-bit boxes in a frame that moves with it, sorts them
//! along one axis ([`tile`]) and sweeps them many at a time ([`within`]). Members on a border then
//! visit the tiles next door ([`border`]), which a tree finds ([`hull`]).
//!
//! A tile is one job, and fits a core's cache. No result depends on the layout: it finds at least
//! every pair that touches, and the scene's exact test and a sort decide the rest.

mod block;
mod border;
mod boxes;
pub mod hull;
pub mod layout;
mod strays;
mod tally;
pub mod tile;
mod within;

use core::hint::black_box;
use core::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, Simd};

use self::block::{Block, LANES};
use self::border::Border;
pub use self::boxes::BroadPhase;
use self::hull::{Hull, Tree, greater, lesser, magnitude};
use self::strays::Strays;
pub use self::tally::Company;
use self::tally::{Neighbours, Tally};
use self::tile::{CAPACITY, Frame, Outlines, Tile, View};
use self::within::Within;
use crate::workers::{Parts, Team, dispatch, fit, lock, make_room};
use crate::{Error, MAX_CONTACTS, MAX_NEAR_PAIRS};

/// How many hits ahead a resolver reads.
pub const FETCH: usize = 32;

/// The slots of one tile.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub len: usize,
    /// The least that the sum of its sides has been.
    girth: f64,
}

impl Span {
    pub fn new(start: usize, len: usize) -> Self {
        Self { start, len, girth: f64::INFINITY }
    }

    pub fn slots(&self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// More tiles than `items` usually need, so that a new layout allocates nothing.
pub fn tile_room(items: usize) -> usize {
    items * 3 / CAPACITY + 16
}

/// What the broad phase is asked about.
pub trait Scene<const D: usize>: Sync {
    type Hit: Copy + Default + Send;

    /// Writes the boxes of `slots`, of which there is at least one. Mark it `#[inline(always)]`.
    fn outline(&self, slots: Range<usize>, out: &mut Outlines<D>) -> Frame<D>;

    /// The exact test, which must not depend on the order of the two.
    fn meet(&self, a: usize, b: usize) -> Option<Self::Hit>;
}

#[derive(Debug, Default)]
pub struct Index<const D: usize> {
    pub spans: Vec<Span>,
    tiles: Vec<Tile<D>>,
    blocks: Vec<Block<D>>,
    /// Where each slot's box lies in its tile.
    places: Vec<u16>,
    tree: Tree<D>,
    strays: Strays,
    neighbours: Vec<Neighbours>,
    examined: AtomicU64,
    /// The time that an ageing layout has lost, in units of the time to make a new one.
    wear: f64,
}

impl<const D: usize> Index<D> {
    /// Whether a new layout is due, after counting `wear` more.
    pub fn is_worn(&mut self, wear: f64) -> bool {
        self.wear += wear;
        self.wear >= 1.0
    }

    /// Whether the layout that was just built is too poor to go on with.
    pub fn is_ruined(&self) -> bool {
        self.swelling() > 1.0
    }

    pub fn arrange(
        &mut self,
        team: Team,
        records: &mut [layout::Record],
        traits: impl Fn(usize) -> layout::Traits + Sync,
    ) {
        layout::arrange(team, records, &mut self.spans, traits);
        self.wear = 0.0;
    }

    pub fn tile_of(&self, slot: usize) -> usize {
        self.spans.partition_point(|span| span.start <= slot) - 1
    }

    pub fn frame_of(&self, slot: usize) -> &Frame<D> {
        &self.tiles[self.tile_of(slot)].frame
    }

    /// Builds every tile. If there is a list of `hits`, those within each tile replace it.
    pub fn build<C: Scene<D>>(
        &mut self,
        team: Team,
        scene: &C,
        mut hits: Option<&mut Vec<C::Hit>>,
    ) {
        let slots = self.spans.last().map_or(0, |span| span.slots().end);
        let room = tile_room(slots).max(self.spans.len());
        make_room(&mut self.tiles, room);
        fit(&mut self.tiles, self.spans.len());
        fit(&mut self.blocks, slots / LANES + room);
        fit(&mut self.places, slots);
        fit(&mut self.neighbours, slots);
        *self.examined.get_mut() = 0;
        self.strays.clear();
        if let Some(hits) = &mut hits {
            hits.clear();
        }

        let mut block = 0;
        for (span, tile) in self.spans.iter().zip(&mut self.tiles) {
            *tile = Tile::default();
            (tile.start, tile.first_block) = (span.start as u32, block);
            block += span.len.div_ceil(LANES);
        }
        let (mut blocks, mut places) =
            (Parts::of(&mut self.blocks[..block]), Parts::of(&mut self.places));
        let (mut neighbours, spans) = (Parts::of(&mut self.neighbours), &self.spans);
        let jobs = spans.iter().zip(&mut self.tiles).enumerate().map(|(n, (span, tile))| {
            let holes = span.start - spans[..n].last().map_or(0, |before| before.slots().end);
            let places = &mut places.take(n, holes + span.len)[holes..];
            let neighbours = &mut neighbours.take(n, holes + span.len)[holes..];
            (span.slots(), tile, blocks.take(n, span.len.div_ceil(LANES)), places, neighbours)
        });
        let hits = hits.map(Mutex::new);
        team.share_with(
            jobs.filter(|(slots, ..)| !slots.is_empty()),
            || (Outlines::new(), Within::new(), hits.as_ref().map(|hits| Tally::new(scene, hits, &self.examined))),
            |(outlines, within, tally), (slots, tile, blocks, places, neighbours)| dispatch!(team.level, simd => {
                tile.frame = scene.outline(slots, outlines);
                tile.fill(simd, outlines, blocks, places);
                neighbours.iter_mut().for_each(Neighbours::clear);
                if let Some(tally) = tally && tile.frame.meets(&tile.frame) && !tally.is_over() {
                    within.pairs(simd, View { tile, blocks }, |a, b| {
                        neighbours[(a - tile.start) as usize].add_alone(b);
                        neighbours[(b - tile.start) as usize].add_alone(a);
                        tally.examine(a, b);
                    });
                    tally.flush();
                }
            }),
        );
        self.tree.build(self.tiles.iter().map(|tile| tile.hull), room);
        for (span, tile) in self.spans.iter_mut().zip(&self.tiles) {
            // A build for queries leaves out motion, so it is no measure for a step's.
            if hits.is_some() || span.girth.is_infinite() {
                span.girth = lesser(span.girth, tile.hull.girth());
            }
        }
    }

    /// How much the tiles have grown since they were laid out, as a share.
    fn swelling(&self) -> f64 {
        let (mut swelling, mut members) = (0.0, 1.0);
        for (span, tile) in self.spans.iter().zip(&self.tiles).filter(|(span, _)| span.len > 0) {
            // However large a tile grows, each of its members visits only a few others.
            swelling += lesser(tile.hull.girth() / span.girth - 1.0, 8.0) * span.len as f64;
            members += span.len as f64;
        }
        swelling / members
    }

    /// Counts what the layout has cost this step.
    pub fn age(&mut self) {
        // The floor renews, in the end, a layout that has gone bad in some way that girth misses.
        self.wear += greater(self.swelling(), 1.0 / 256.0);
    }

    fn view(&self, n: usize) -> View<'_, D> {
        View { tile: &self.tiles[n], blocks: &self.blocks[self.tiles[n].block_range()] }
    }

    /// Adds the hits between tiles to those that [`Self::build`] found.
    pub fn cross<C: Scene<D>>(
        &self,
        team: Team,
        scene: &C,
        hits: &mut Vec<C::Hit>,
    ) -> Result<(), Error> {
        let hits = Mutex::new(hits);
        if self.tiles.len() > 1 {
            team.share_with(
                (0..self.tiles.len()).filter(|&n| self.tiles[n].len > 0),
                || (Border::new(), Tally::new(scene, &hits, &self.examined)),
                |(border, tally), n| dispatch!(team.level, simd => self.receive(simd, n, border, tally)),
            );
        }
        if lock(&hits).len() > MAX_CONTACTS {
            return Err(Error::TooManyContacts);
        }
        self.check_work()
    }

    /// Meets one tile's members with their visitors. Of two tiles the smaller is the host, since
    /// fewer members of the larger reach it.
    #[inline(always)]
    fn receive<S: Simd, C: Scene<D>>(
        &self,
        simd: S,
        n: usize,
        border: &mut Border,
        tally: &mut Tally<'_, '_, C, D>,
    ) {
        let host = self.view(n);
        // Visitors read the blocks in no order, so they are first brought into the cache in one run.
        black_box(host.blocks.iter().fold(0, |all, block| all ^ block.touch()));
        for other in self.tree.near(&host.hull, 0.0) {
            let guest = self.view(other);
            let is_larger = (guest.hull.girth(), other) > (host.hull.girth(), n);
            if is_larger && host.frame.meets(&guest.frame) && !tally.is_over() {
                let visitors = border.pairs(simd, host, guest, |a, b| {
                    self.neighbours[a as usize].add(b);
                    self.neighbours[b as usize].add(a);
                    tally.examine(a, b);
                });
                tally.count(visitors);
            }
        }
        tally.flush();
    }

    pub fn check_work(&self) -> Result<(), Error> {
        if self.examined.load(Relaxed) > MAX_NEAR_PAIRS { Err(Error::TooCrowded) } else { Ok(()) }
    }

    /// Who else can touch `slot` while it stays in its box. `known` has just touched it.
    #[inline]
    pub fn company(&self, slot: usize, known: usize) -> Company {
        self.neighbours[slot].besides(known)
    }

    /// Gives the ball in `slot` a new path from share `from` of the step on, and lists the slots near it.
    pub fn reroute(
        &mut self,
        level: Level,
        slot: usize,
        path: &Hull<D>,
        from: f64,
        near: &mut Vec<u32>,
    ) {
        near.clear();
        self.search(level, path, from, |other| near.push(other));
        if self.strays.len() > 0 {
            dispatch!(level, _simd => self.strays.search(path, near));
            // A stray is still in its tile, and is listed again for each bounce.
            near.sort_unstable();
            near.dedup();
        }
        let n = self.tile_of(slot);
        let tile = &mut self.tiles[n];
        let travel: [f64; D] = core::array::from_fn(|k| path.shift[k] - tile.hull.shift[k]);
        if magnitude(travel) > tile.hull.girth() / 8.0 {
            self.strays.push(slot as u32, path);
        } else {
            tile.replace(
                &mut self.blocks[tile.block_range()],
                self.places[slot].into(),
                path,
                from,
            );
            self.tree.cover(n, path, from);
        }
        // The counts no longer tell all, for this slot or for those that it now passes.
        for &other in near.iter().chain(&[slot as u32]) {
            self.neighbours[other as usize].lose_count();
        }
        *self.examined.get_mut() += (near.len() + self.strays.len() / 16) as u64;
    }

    /// Calls `each` once with every slot whose box `probe` meets from share `from` of the step on,
    /// and perhaps with a few more.
    pub fn search(&self, level: Level, probe: &Hull<D>, from: f64, mut each: impl FnMut(u32)) {
        dispatch!(level, simd => for n in self.tree.near(probe, from) {
            let tile = self.view(n);
            tile.search(simd, probe, from, |place| each(tile.slot(place)));
        });
    }
}
