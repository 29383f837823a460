//! One body's tiles: those that are held, asked for, or still to be asked for.

use std::sync::Arc;

use farpoint_tasks::{Failure, Priority};
use farpoint_terrain::{Edits, Figure, Region};
use farpoint_universe::BodyId;
use farpoint_universe::heightfields::{HeightfieldSource, Patch};

use super::{Bounds, ByRegion, Tile};

/// A tile that has been handed over.
pub(super) struct Held {
    pub slot: usize,
    pub bounds: Bounds,
    patch: Patch,
    /// The last frame that needed it.
    needed: u64,
}

struct Request<T> {
    patch: Patch,
    ticket: T,
    /// Where it will go, unless it renews a tile that has a slot already.
    slot: Option<usize>,
    needed: u64,
}

/// `T` is the source's ticket.
pub(super) struct Store<T> {
    body: BodyId,
    figure: Figure,
    edits: Arc<Edits>,
    frame: u64,
    held: ByRegion<Held>,
    /// Oldest first.
    requests: Vec<Region>,
    asked: ByRegion<Request<T>>,
    /// Needed on this frame, and not yet asked for.
    pub lacking: Vec<Region>,
    /// Tiles that an edit has changed are drawn as they were until all have been made again, and are
    /// then replaced together, so that they never disagree along an edge.
    stale: usize,
    renewed: Vec<(Patch, Tile)>,
    pub failed: ByRegion<Failure>,
}

impl<T> Store<T> {
    pub fn new(body: BodyId, figure: &Figure) -> Self {
        Self {
            body,
            figure: figure.clone(),
            edits: Arc::default(),
            frame: 0,
            held: ByRegion::default(),
            requests: Vec::new(),
            asked: ByRegion::default(),
            lacking: Vec::new(),
            stale: 0,
            renewed: Vec::new(),
            failed: ByRegion::default(),
        }
    }

    pub fn start_frame(&mut self, frame: u64) {
        self.frame = frame;
        self.lacking.clear();
    }

    pub fn get(&self, region: Region) -> Option<&Held> {
        self.held.get(&region)
    }

    /// Keeps a tile through this frame, or notes that it is lacking.
    pub fn need(&mut self, region: Region) {
        if let Some(held) = self.held.get_mut(&region) {
            held.needed = self.frame;
        } else if let Some(request) = self.asked.get_mut(&region) {
            request.needed = self.frame;
        } else if !self.failed.contains_key(&region) {
            self.lacking.push(region);
        }
    }

    pub fn held(&self) -> usize {
        self.held.len()
    }

    pub fn asked(&self) -> usize {
        self.asked.len()
    }

    pub fn is_renewing(&self) -> bool {
        self.stale > 0
    }

    /// The held tiles that could go, each with the last frame that needed it.
    pub fn spare(&self) -> impl Iterator<Item = (u64, Region)> {
        let is_spare = |held: &Held| held.needed < self.frame && !self.is_renewing();
        self.held
            .iter()
            .filter(move |(_, held)| is_spare(held))
            .map(|(&at, held)| (held.needed, at))
    }

    /// Forgets a tile and gives its slot.
    pub fn evict(&mut self, region: Region) -> Option<usize> {
        self.held.remove(&region).map(|held| held.slot)
    }

    pub fn request<S>(&mut self, source: &mut S, region: Region, slot: Option<usize>)
    where
        S: HeightfieldSource<Ticket = T>,
    {
        let patch = Patch::new(self.body, region, &self.edits);
        let ticket = source.request(&patch, Priority(-i32::from(region.level())));
        self.asked.insert(region, Request { patch, ticket, slot, needed: self.frame });
        self.requests.push(region);
    }

    /// Gives up the requests that this frame has no use for.
    pub fn cancel_unneeded<S>(&mut self, source: &mut S, free: &mut Vec<usize>)
    where
        S: HeightfieldSource<Ticket = T>,
    {
        let frame = self.frame;
        self.cancel(source, free, |request| request.needed < frame && request.slot.is_some());
    }

    pub fn cancel_all<S: HeightfieldSource<Ticket = T>>(&mut self, source: &mut S) {
        self.cancel(source, &mut Vec::new(), |_| true);
    }

    fn cancel<S>(
        &mut self,
        source: &mut S,
        free: &mut Vec<usize>,
        is_idle: impl Fn(&Request<T>) -> bool,
    ) where
        S: HeightfieldSource<Ticket = T>,
    {
        for (_, request) in self.asked.extract_if(|_, request| is_idle(request)) {
            source.cancel(request.ticket);
            free.extend(request.slot);
        }
        self.requests.retain(|region| self.asked.contains_key(region));
    }

    /// Takes up a body's edits, unless it is still busy with the last ones. Of the tiles that they
    /// change, those that the frame before needed are made again, and the rest are forgotten.
    pub fn follow<S>(&mut self, edits: Option<&Arc<Edits>>, source: &mut S, free: &mut Vec<usize>)
    where
        S: HeightfieldSource<Ticket = T>,
    {
        let is_same = edits.map_or(self.edits.as_slice().is_empty(), |new| {
            Arc::ptr_eq(new, &self.edits) || *new == self.edits
        });
        if is_same || self.is_renewing() {
            return;
        }
        self.edits = edits.cloned().unwrap_or_default();
        let (body, edits) = (self.body, Arc::clone(&self.edits));
        let is_stale = |patch: &Patch| Patch::new(body, patch.region(), &edits) != *patch;
        self.cancel(source, free, |request| is_stale(&request.patch));
        let stale = self.held.iter().filter(|(_, held)| is_stale(&held.patch));
        for (region, needed) in stale.map(|(&at, held)| (at, held.needed)).collect::<Vec<_>>() {
            if needed + 1 >= self.frame {
                self.request(source, region, None);
                self.stale += 1;
            } else {
                free.extend(self.evict(region));
            }
        }
    }

    /// Makes tiles of up to `budget` answers, and hands them over. Says whether any were replaced.
    pub fn collect<S>(
        &mut self,
        source: &mut S,
        budget: &mut usize,
        free: &mut Vec<usize>,
        keep: &mut impl FnMut(usize, Tile),
    ) -> bool
    where
        S: HeightfieldSource<Ticket = T>,
    {
        for region in core::mem::take(&mut self.requests) {
            let answer = (*budget > 0).then(|| source.take(&self.asked[&region].ticket)).flatten();
            let Some((answer, request)) =
                answer.and_then(|it| Some((it, self.asked.remove(&region)?)))
            else {
                self.requests.push(region);
                continue;
            };
            *budget -= 1;
            match (answer.map(|field| Tile::new(field, &self.figure)), request.slot) {
                (Ok(tile), Some(slot)) => self.hold(slot, request.patch, tile, keep),
                (Ok(tile), None) => self.renewed.push((request.patch, tile)),
                (Err(failure), slot) => {
                    self.stale -= usize::from(slot.is_none());
                    free.extend(slot);
                    self.failed.insert(region, failure);
                }
            }
        }
        let is_renewed = !self.renewed.is_empty() && self.renewed.len() == self.stale;
        if is_renewed {
            self.stale = 0;
            for (patch, tile) in core::mem::take(&mut self.renewed) {
                self.hold(self.held[&patch.region()].slot, patch, tile, keep);
            }
        }
        is_renewed
    }

    fn hold(&mut self, slot: usize, patch: Patch, tile: Tile, keep: &mut impl FnMut(usize, Tile)) {
        let held = Held { slot, bounds: *tile.bounds(), patch, needed: self.frame };
        self.held.insert(held.patch.region(), held);
        keep(slot, tile);
    }
}
