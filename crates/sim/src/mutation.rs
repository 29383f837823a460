//! Departures from what generation gives: the only part of the universe that a save holds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use farpoint_space::{Site, Tick};
use farpoint_terrain::{Edit, Edits};
use farpoint_universe::{Address, Body, BodyId, BodyRef, Universe};
use serde::{Deserialize, Serialize};

use crate::refusal::check_count;
use crate::{Name, Refusal, limits};

/// A lasting change to something generated, which is named by its address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mutation {
    /// Someone has found the body. Only the first to do so is recorded.
    Discovered {
        /// Who, in the game's own terms.
        by: Name,
    },
    /// The body is gone, with its gravity, air and ground. Craft in its sphere or on it fly on in its
    /// parent's frame. Its moons must go first, and a star cannot go.
    Destroyed,
    /// A fixed landmark stands on the body. It is scenery: it has a surface frame and no mass.
    Placed {
        /// Unique on its body.
        name: Name,
        /// Where.
        site: Site,
    },
    /// The ground is reshaped. Craft that stand there move with it.
    Terrain(Earthwork),
}

/// A change to the ground. It lies over any earlier one. Lengths are in metres, and a radius is at most
/// an eighth of the body's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Earthwork {
    /// A flat circle, with a rim that blends it into the ground.
    Pad {
        /// Its centre.
        site: Site,
        /// Of its flat top.
        radius: f64,
        /// Over the datum. Without one it is at the ground's mean height there, or just over the sea.
        height: Option<f64>,
    },
    /// A bowl with a raised rim.
    Crater {
        /// Its centre.
        site: Site,
        /// Of its rim.
        radius: f64,
        /// At most half the radius.
        depth: f64,
    },
}

impl Earthwork {
    /// The edit that it makes of a body's ground after some others.
    fn edit(self, body: &Body, earlier: &Edits) -> Result<Edit, Refusal> {
        let ground = body
            .terrain()
            .ok_or(Refusal::Impossible("the body has no solid ground"))?
            .with(earlier);
        Ok(match self {
            Self::Pad { site, radius, height } => ground.pad(site.direction(), radius, height),
            Self::Crater { site, radius, depth } => ground.crater(site.direction(), radius, depth),
        }?)
    }
}

impl Mutation {
    /// The kind's name in text and JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Discovered { .. } => "discovered",
            Self::Destroyed => "destroyed",
            Self::Placed { .. } => "placed",
            Self::Terrain(_) => "terrain",
        }
    }

    /// Finds the body, and the faults that do not depend on a world's state.
    pub(crate) fn check<'u>(
        &self,
        universe: &'u Universe,
        address: &Address,
    ) -> Result<BodyRef<'u>, Refusal> {
        let body = universe.resolve(address).filter(|body| body.address() == address);
        let body = body.ok_or(Refusal::UnknownBody)?;
        match self {
            Self::Discovered { by: name } | Self::Placed { name, .. } => name.check()?,
            Self::Destroyed if body.parent().is_none() => {
                return Err(Refusal::Impossible("a star cannot be destroyed"));
            }
            Self::Destroyed => {}
            Self::Terrain(earthwork) => _ = earthwork.edit(&body, &Edits::new())?,
        }
        Ok(body)
    }
}

/// Each address's mutations, oldest first. Copies of a world share them until one adds another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Mutations {
    lists: Arc<BTreeMap<Address, Vec<(Tick, Mutation)>>>,
    /// These follow from the lists.
    #[serde(skip)]
    edits: Arc<BTreeMap<BodyId, Arc<Edits>>>,
    #[serde(skip)]
    destroyed: Arc<BTreeSet<BodyId>>,
}

impl Mutations {
    pub fn iter(&self) -> impl Iterator<Item = (&Address, &[(Tick, Mutation)])> {
        self.lists.iter().map(|(address, list)| (address, list.as_slice()))
    }

    pub fn of(&self, body: &Body) -> &[(Tick, Mutation)] {
        self.lists.get(body.address()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn is_destroyed(&self, body: &Body) -> bool {
        self.has_destroyed(body.id())
    }

    #[inline]
    pub fn has_destroyed(&self, body: BodyId) -> bool {
        self.destroyed.contains(&body)
    }

    pub fn check_stands(&self, body: &Body) -> Result<(), Refusal> {
        if self.is_destroyed(body) { Err(Refusal::Destroyed(body.name().into())) } else { Ok(()) }
    }

    /// What a body's earthworks have made of its ground.
    pub fn edits(&self, body: BodyId) -> &Edits {
        static NONE: Edits = Edits::new();
        self.shared_edits(body).map_or(&NONE, |edits| edits)
    }

    pub fn shared_edits(&self, body: BodyId) -> Option<&Arc<Edits>> {
        self.edits.get(&body)
    }

    /// Checks mutations that were read from a file by making them again, which also gives their edits.
    pub fn replayed(&self, universe: &Universe) -> Result<Self, Refusal> {
        let (mut replayed, mut lists) = (Self::default(), self.iter().collect::<Vec<_>>());
        // A planet can be destroyed only after its moons.
        lists.sort_by_key(|(address, _)| core::cmp::Reverse(address.body_path().len()));
        for (address, list) in lists {
            if list.is_empty() {
                return Err(Refusal::Impossible("a list of mutations is empty"));
            }
            for (tick, mutation) in list {
                replayed.add(&*mutation.check(universe, address)?, *tick, mutation.clone())?;
            }
        }
        Ok(replayed)
    }

    pub fn add(&mut self, body: &Body, now: Tick, mutation: Mutation) -> Result<(), Refusal> {
        self.check_stands(body)?;
        check_count("mutations of one body", self.of(body).len() + 1, limits::MUTATIONS)?;
        let mut earlier = self.of(body).iter().map(|(_, mutation)| mutation);
        let stands = |moon| !self.is_destroyed(moon);
        match &mutation {
            Mutation::Discovered { .. }
                if earlier.any(|m| matches!(m, Mutation::Discovered { .. })) =>
            {
                return Err(Refusal::Impossible("the body has been discovered already"));
            }
            Mutation::Destroyed if body.children().iter().any(stands) => {
                return Err(Refusal::Impossible("the body's moons must be destroyed first"));
            }
            Mutation::Placed { name, .. }
                if earlier.any(
                    |m| matches!(m, Mutation::Placed { name: other, .. } if other == name),
                ) =>
            {
                return Err(Refusal::NameTaken(name.clone()));
            }
            Mutation::Destroyed => _ = Arc::make_mut(&mut self.destroyed).insert(body.id()),
            Mutation::Terrain(earthwork) => {
                let edit = earthwork.edit(body, self.edits(body.id()))?;
                Arc::make_mut(Arc::make_mut(&mut self.edits).entry(body.id()).or_default())
                    .push(edit);
            }
            _ => {}
        }
        Arc::make_mut(&mut self.lists)
            .entry(body.address().clone())
            .or_default()
            .push((now, mutation));
        Ok(())
    }
}
