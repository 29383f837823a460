//! What is shown besides the world, in layers that modes and panels push and release.

/// Whose orbits are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum OrbitScope {
    /// That of the camera's subject.
    Subject,
    /// Also those of its parents, its satellites and the planets, and of the craft about it.
    #[default]
    Family,
    /// Those of every body of the system, and of the craft in it.
    System,
}

/// What a camera shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stance {
    /// Whether craft and projectiles are drawn.
    pub craft: bool,
    /// Whether orbits are drawn.
    pub orbits: bool,
    /// Whose.
    pub orbit_scope: OrbitScope,
    /// Whether names are written.
    pub labels: bool,
    /// Whether bright lights have streaks and ghosts.
    pub flare_artifacts: bool,
    /// Whether the observatory has the camera. Otherwise it is with the craft that it follows.
    pub observatory: bool,
    /// Whether a host shows its panels and its HUD.
    pub chrome: bool,
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            craft: true,
            orbits: false,
            orbit_scope: OrbitScope::default(),
            labels: false,
            flare_artifacts: true,
            observatory: false,
            chrome: true,
        }
    }
}

/// The parts of a [`Stance`] that one layer decides. `None` leaves a part to the layers beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// See [`Stance::craft`].
    pub craft: Option<bool>,
    /// See [`Stance::orbits`].
    pub orbits: Option<bool>,
    /// See [`Stance::orbit_scope`].
    pub orbit_scope: Option<OrbitScope>,
    /// See [`Stance::labels`].
    pub labels: Option<bool>,
    /// See [`Stance::flare_artifacts`].
    pub flare_artifacts: Option<bool>,
    /// See [`Stance::observatory`].
    pub observatory: Option<bool>,
    /// See [`Stance::chrome`].
    pub chrome: Option<bool>,
}

impl Layer {
    fn over(self, under: Stance) -> Stance {
        Stance {
            craft: self.craft.unwrap_or(under.craft),
            orbits: self.orbits.unwrap_or(under.orbits),
            orbit_scope: self.orbit_scope.unwrap_or(under.orbit_scope),
            labels: self.labels.unwrap_or(under.labels),
            flare_artifacts: self.flare_artifacts.unwrap_or(under.flare_artifacts),
            observatory: self.observatory.unwrap_or(under.observatory),
            chrome: self.chrome.unwrap_or(under.chrome),
        }
    }
}

/// Names a layer that was pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerId(u64);

/// A stack of [`Layer`]s, over one that is never released.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    base: Layer,
    pushed: Vec<(LayerId, Layer)>,
    pushes: u64,
}

impl Layers {
    /// Lays one over all the others.
    pub fn push(&mut self, layer: Layer) -> LayerId {
        self.pushes += 1;
        self.pushed.push((LayerId(self.pushes), layer));
        LayerId(self.pushes)
    }

    /// Takes one out, wherever it is in the stack, and so restores what is under it.
    pub fn release(&mut self, layer: LayerId) {
        self.pushed.retain(|(id, _)| *id != layer);
    }

    /// The uppermost, which is the one that verbs change.
    pub fn top_mut(&mut self) -> &mut Layer {
        self.pushed.last_mut().map_or(&mut self.base, |(_, layer)| layer)
    }

    /// What they come to.
    pub fn stance(&self) -> Stance {
        let base = self.base.over(Stance::default());
        self.pushed.iter().fold(base, |under, (_, layer)| layer.over(under))
    }
}
