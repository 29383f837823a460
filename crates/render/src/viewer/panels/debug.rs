//! What the engine is doing.

use egui::Ui;
use farpoint_sim::StateHash;
use farpoint_space::{FrameTree, Tick};
use farpoint_universe::FrameId;
use farpoint_view::{RenderHost, Scene};

use crate::viewer::desk::Desk;
use crate::viewer::jobs::Task;
use crate::viewer::theme::{self, row};
use crate::viewer::words;

/// Between hashes, s.
const HASH_INTERVAL: f64 = 0.5;

#[derive(Default)]
pub struct DebugOverlay {
    hashing: Task<(Tick, StateHash)>,
    hash: Option<(Tick, StateHash)>,
    rested: f64,
}

impl DebugOverlay {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, scene: &Scene, elapsed: f64) {
        self.rehash(desk, elapsed);
        theme::card(ui, |ui| {
            super::title(ui, desk, "World", "debug");
            ui.spacing_mut().item_spacing.y = 0.0;
            self.world(ui, desk);
            theme::section(ui, "Frames");
            desk.craft().inspect(|craft| chain(ui, desk, "Craft", craft.frame));
            chain(ui, desk, "Eye", scene.eye.frame);
            row(ui, "Origin generation", scene.origin.generation().to_string());
            theme::section(ui, "Drawing");
            drawing(ui, desk.session().render_host(), scene);
        });
    }

    fn rehash(&mut self, desk: &Desk, elapsed: f64) {
        self.rested += elapsed;
        if self.hashing.is_idle() && (self.hash.is_none() || self.rested > HASH_INTERVAL) {
            let world = desk.world().clone();
            self.hashing = Task::start(&desk.jobs, move || (world.tick(), world.hash()));
            self.rested = 0.0;
        }
        self.hash = self.hashing.poll().or(self.hash);
    }

    fn world(&self, ui: &mut Ui, desk: &Desk) {
        let (world, count) = (desk.world(), |count: u64| words::grouped(count as f64, 0));
        row(ui, "Tick", count(world.tick().get()));
        row(ui, "Dropped ticks", count(desk.session().clock().dropped_ticks()));
        row(ui, "Entities", count(world.entity_count() as u64));
        row(ui, "Projectiles", count(world.projectile_count() as u64));
        if let Some((tick, hash)) = self.hash {
            row(ui, "Hash, on tick", count(tick.get()));
            row(ui, "", hash.to_string());
        }
    }
}

fn chain(ui: &mut Ui, desk: &Desk, whose: &str, frame: FrameId) {
    let universe = desk.world().universe();
    let short = |frame| universe.frame_name(frame).replace("g:milky-way/", "");
    let frames: Vec<_> = universe.chain(frame).into_iter().map(short).collect();
    ui.label(theme::faint(whose));
    ui.monospace(frames.join(" › "));
}

fn drawing(ui: &mut Ui, host: &RenderHost, scene: &Scene) {
    ui.monospace(host.adapter.as_deref().unwrap_or("No adapter"));
    row(ui, "Pixels", format!("{} × {}", scene.viewport.width, scene.viewport.height));
    for (name, seconds) in &host.timings {
        row(ui, &words::capitalized(name), format!("{:.1} ms", seconds * 1e3));
    }
    if let Some(terrain) = &host.terrain {
        row(ui, "Producer", terrain.producer);
        row(ui, "Patches, and pending", format!("{}, {}", terrain.patches, terrain.pending));
    }
}
