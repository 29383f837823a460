//! Where panels go. Each region stacks its own, so none can lie over another.

use egui::{Align2, Area, Context, Id, Order, Rect, ScrollArea, Ui, Vec2, pos2, vec2};

use super::theme::GAP;

/// A smaller window shrinks everything to fit, in points.
const LEAST: Vec2 = vec2(1240.0, 680.0);
const BAR_HEIGHT: f32 = 38.0;
const LEFT_WIDTH: f32 = 280.0;
const RIGHT_WIDTH: f32 = 320.0;
const MIDDLE_WIDTH: f32 = 640.0;

pub struct Regions {
    pub left: Rect,
    pub right: Rect,
    /// Between the columns, and centred in the window.
    pub middle: Rect,
}

impl Regions {
    pub fn of(inner: Rect) -> Self {
        let between = (inner.width() - 2.0 * (RIGHT_WIDTH + GAP)).clamp(0.0, MIDDLE_WIDTH);
        Self {
            left: inner.with_max_x(inner.left() + LEFT_WIDTH),
            right: inner.with_min_x(inner.right() - RIGHT_WIDTH),
            middle: Rect::from_center_size(inner.center(), vec2(between, inner.height())),
        }
    }
}

/// The top bar, and the room for all else.
pub fn split_bar(window: Rect) -> (Rect, Rect) {
    let window = Rect::from_min_size(window.min, window.size().max(LEAST / 2.0));
    let (bar, below) = window.split_top_bottom_at_y(window.top() + BAR_HEIGHT);
    (bar, below.shrink(GAP))
}

/// The zoom at which the panels fit a window of this many unzoomed points.
pub fn zoom_to_fit(size: Vec2) -> f32 {
    // In steps, since each new zoom redraws every letter.
    ((size / LEAST).min_elem().clamp(0.3, 1.0) * 20.0).floor() / 20.0
}

fn area(name: &str) -> Area {
    Area::new(Id::unique(name)).constrain(false).fade_in(false)
}

/// Stacks panels down from a region's top, scrolling if they are too tall. Returns where they end.
pub fn from_top(context: &Context, name: &str, region: Rect, add: impl FnOnce(&mut Ui)) -> f32 {
    let shown = area(name).fixed_pos(region.min).show(context, |ui| {
        ui.set_max_size(region.size());
        ScrollArea::vertical().max_height(region.height()).show(ui, add);
    });
    shown.response.rect.bottom()
}

/// Stands panels on a region's bottom, and returns the room that is left above them.
pub fn on_bottom(context: &Context, name: &str, region: Rect, add: impl FnOnce(&mut Ui)) -> Rect {
    let foot = pos2(region.left(), region.bottom() + GAP / 2.0);
    let shown = area(name).pivot(Align2::LEFT_BOTTOM).fixed_pos(foot).show(context, |ui| {
        ui.set_max_width(region.width());
        add(ui);
    });
    region.with_max_y((foot.y - shown.response.rect.height() - GAP).max(region.top()))
}

/// Gives the whole of a rectangle to something that lays itself out.
pub fn filling(context: &Context, name: &str, rect: Rect, add: impl FnOnce(&mut Ui)) {
    area(name).fixed_pos(rect.min).show(context, |ui| {
        ui.set_max_size(rect.size());
        ui.set_min_size(rect.size());
        add(ui);
    });
}

/// Shows something brief at a region's top, over any panel, and lets the mouse through it.
pub fn passing(context: &Context, name: &str, region: Rect, add: impl FnOnce(&mut Ui)) {
    let area = area(name).order(Order::Foreground).interactable(false).pivot(Align2::CENTER_TOP);
    area.fixed_pos(region.center_top()).show(context, |ui| {
        ui.set_max_width(region.width());
        add(ui);
    });
}
