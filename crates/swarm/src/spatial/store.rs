//! Bodies in columns, with neighbours in space kept together in memory.

use bytemuck::{Pod, cast_slice_mut};
use farpoint_math::{Vec3, vec3};
use hashbrown::HashTable;

use super::{Body, Response};
use crate::broad::layout::{self, Record};
use crate::broad::tile::CAPACITY;
use crate::broad::{Index, Span};
use crate::workers::{Parts, Team, fit, make_room};

/// What only a contact or a look-up needs. It stays put while the columns are reordered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details {
    pub id: u64,
    /// Meaningful if `owned`.
    owner: u64,
    pub mass: f64,
    pub restitution: f64,
    slot: u32,
    owned: bool,
    pub response: Response,
}

impl Details {
    pub fn ignores(&self, other: &Self) -> bool {
        self.owned && self.owner == other.id
    }
}

/// The columns are indexed by slot. Slots outside the index's spans are holes.
#[derive(Clone, Debug, Default)]
pub struct Store {
    pub position: [Vec<f64>; 3],
    pub velocity: [Vec<f64>; 3],
    pub radius: Vec<f64>,
    /// Infinite for a body that never expires.
    pub lifetime: Vec<f64>,
    /// Layers, then mask.
    pub filter: Vec<[u32; 2]>,
    /// 1 or 0.
    pub movable: Vec<u8>,
    /// Each slot's place in `details`.
    handle: Vec<u32>,
    details: Vec<Details>,
    free_handles: Vec<u32>,
    handles_by_id: HashTable<u32>,
    /// How many bodies have lifetimes.
    pub mortals: usize,
    /// Bodies added since the last layout.
    newcomers: usize,
}

/// Runs `$action` with `$column` bound to each column of `$store` in turn.
macro_rules! each_column {
    ($store:expr, $column:ident => $action:expr) => {{
        let Store { position, velocity, radius, lifetime, filter, movable, handle, .. } = $store;
        for $column in position.iter_mut().chain(velocity).chain([radius, lifetime]) {
            $action;
        }
        {
            let $column = filter;
            $action;
        }
        {
            let $column = movable;
            $action;
        }
        {
            let $column = handle;
            $action;
        }
    }};
}

pub fn hash(id: u64) -> u64 {
    let product = u128::from(id ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Store {
    pub fn len(&self) -> usize {
        self.handles_by_id.len()
    }

    pub fn slots(&self) -> usize {
        self.handle.len()
    }

    pub fn reserve(&mut self, more: usize) {
        let slots = self.slots() + more;
        each_column!(self, column => make_room(column, slots));
        make_room(&mut self.details, self.handles_by_id.len() + more);
        self.handles_by_id.reserve(more, |&handle| hash(self.details[handle as usize].id));
    }

    pub fn clear(&mut self) {
        each_column!(self, column => column.clear());
        self.details.clear();
        self.free_handles.clear();
        self.handles_by_id.clear();
        (self.mortals, self.newcomers) = (0, 0);
    }

    pub fn slot_of(&self, id: u64) -> Option<usize> {
        let details = |handle: u32| &self.details[handle as usize];
        let handle = self.handles_by_id.find(hash(id), |&handle| details(handle).id == id)?;
        Some(details(*handle).slot as usize)
    }

    #[inline]
    pub fn details(&self, slot: usize) -> &Details {
        &self.details[self.handle[slot] as usize]
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vec3 {
        vec3(self.position[0][slot], self.position[1][slot], self.position[2][slot])
    }

    #[inline]
    pub fn velocity(&self, slot: usize) -> Vec3 {
        vec3(self.velocity[0][slot], self.velocity[1][slot], self.velocity[2][slot])
    }

    #[inline]
    pub fn set_motion(&mut self, slot: usize, position: Vec3, velocity: Vec3) {
        for k in 0..3 {
            self.position[k][slot] = position.to_array()[k];
            self.velocity[k][slot] = velocity.to_array()[k];
        }
    }

    pub fn body(&self, slot: usize) -> Body {
        let &Details { id, owner, mass, restitution, owned, response, .. } = self.details(slot);
        let [layers, mask] = self.filter[slot];
        Body {
            id,
            position: self.position(slot),
            velocity: self.velocity(slot),
            radius: self.radius[slot],
            mass,
            restitution,
            immovable: self.movable[slot] == 0,
            response,
            layers,
            mask,
            owner: owned.then_some(owner),
            lifetime: Some(self.lifetime[slot]).filter(|seconds| seconds.is_finite()),
        }
    }

    /// Overwrites the body in `slot`.
    pub fn write(&mut self, slot: usize, body: &Body) {
        let &Body { id, mass, restitution, response, owner, .. } = body;

        self.set_motion(slot, body.position, body.velocity);
        self.radius[slot] = body.radius;
        self.mortals -= usize::from(self.lifetime[slot].is_finite());
        self.mortals += usize::from(body.lifetime.is_some());
        self.lifetime[slot] = body.lifetime.unwrap_or(f64::INFINITY);
        self.filter[slot] = [body.layers, body.mask];
        self.movable[slot] = u8::from(!body.immovable);
        let (owned, owner) = (owner.is_some(), owner.unwrap_or(0));
        self.details[self.handle[slot] as usize] =
            Details { id, owner, mass, restitution, slot: slot as u32, owned, response };
    }

    /// Adds a body after the last, in a tile of newcomers.
    pub fn push(&mut self, body: &Body, spans: &mut Vec<Span>) {
        let slot = self.slots();
        match spans.last_mut() {
            Some(last) if self.newcomers > 0 && last.len < CAPACITY && last.slots().end == slot => {
                *last = Span::new(last.start, last.len + 1);
            }
            _ => spans.push(Span::new(slot, 1)),
        }
        each_column!(self, column => fit(column, slot + 1));
        let handle = self.free_handles.pop().unwrap_or_else(|| {
            let handle = self.details.len();
            fit(&mut self.details, handle + 1);
            handle as u32
        });
        (self.handle[slot], self.lifetime[slot]) = (handle, f64::INFINITY);
        self.write(slot, body);
        self.newcomers += 1;
        let rehash = |&handle: &u32| hash(self.details[handle as usize].id);
        self.handles_by_id.insert_unique(hash(body.id), handle, rehash);
    }

    /// Removes a body, filling its slot with the last of its tile.
    pub fn remove(&mut self, slot: usize, index: &mut Index<3>) {
        let handle = self.handle[slot];
        let id = self.details(slot).id;
        if let Ok(entry) = self.handles_by_id.find_entry(hash(id), |&other| other == handle) {
            entry.remove();
        }
        self.free_handles.push(handle);
        self.mortals -= usize::from(self.lifetime[slot].is_finite());
        let tile = index.tile_of(slot);
        index.spans[tile].len -= 1;
        let last = index.spans[tile].slots().end;
        each_column!(self, column => column[slot] = column[last]);
        self.details[self.handle[slot] as usize].slot = slot as u32;
        self.lifetime[last] = f64::INFINITY;
    }

    /// What newcomers and holes cost a step, in the units of [`Index::is_worn`]. Tiles of newcomers
    /// may all overlap, so their cost goes as their square.
    pub fn wear(&self) -> f64 {
        let (newcomers, holes) = (self.newcomers as f64, (self.slots() - self.len()) as f64);
        (newcomers * (1.0 + newcomers / (2 * CAPACITY) as f64) + holes * 0.25)
            / self.slots().max(1) as f64
    }

    /// Lays the bodies out afresh for steps of `dt`, without holes. `scratch` and `order` are working
    /// space.
    pub fn arrange(
        &mut self,
        team: Team,
        dt: f64,
        index: &mut Index<3>,
        scratch: &mut Vec<[f64; 4]>,
        order: &mut Vec<u32>,
    ) {
        fit(scratch, self.len());
        fit(order, self.len());
        let records: &mut [Record] = cast_slice_mut(scratch);
        let mut parts = Parts::of(records);
        let jobs = index.spans.iter().enumerate().map(|(n, span)| (span, parts.take(n, span.len)));
        team.share(jobs, |(span, records)| {
            records.iter_mut().zip(span.slots()).for_each(|(to, slot)| *to = layout::record(slot));
        });
        index.arrange(team, records, |slot| {
            let (p, shift) = (self.position(slot), self.velocity(slot) * dt);
            [p.x, p.y, p.z, shift.x, shift.y, shift.z, self.radius[slot]]
        });
        team.share(order.chunks_mut(CHUNK).zip(records.chunks(CHUNK)), |(order, records)| {
            order.iter_mut().zip(records).for_each(|(slot, record)| *slot = layout::item(record));
        });
        each_column!(self, column => reorder(team, column, order, cast_slice_mut(scratch)));
        for (slot, &handle) in self.handle.iter().enumerate() {
            self.details[handle as usize].slot = slot as u32;
        }
        self.newcomers = 0;
    }
}

/// The slots in a job that only streams through them.
pub const CHUNK: usize = 4096;

fn reorder<T: Pod + Send + Sync>(
    team: Team,
    column: &mut Vec<T>,
    order: &[u32],
    scratch: &mut [T],
) {
    let old = &column[..];
    team.share(scratch.chunks_mut(CHUNK).zip(order.chunks(CHUNK)), |(new, order)| {
        new.iter_mut().zip(order).for_each(|(new, &slot)| *new = old[slot as usize]);
    });
    column.truncate(order.len());
    team.share(column.chunks_mut(CHUNK).zip(scratch.chunks(CHUNK)), |(column, new)| {
        column.copy_from_slice(&new[..column.len()]);
    });
}
